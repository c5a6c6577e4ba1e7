const { readFileSync } = require("fs");

class Universe {
  constructor(size) {
    this.size = size;
    this.grid = [];
    for (let i = 0; i < size; i++) {
      this.grid.push(new Array(size).fill(0));
    }
  }

  liveNeighbours(row, col) {
    let live = 0;
    for (let i = -1; i < 2; i++) {
      for (let j = -1; j < 2; j++) {
        const r = row + i;
        const c = col + j;
        if (r < 0 || r === this.size || c < 0 || c === this.size) continue;
        live += this.grid[r][c];
      }
    }
    live -= this.grid[row][col];
    return live;
  }

  successor() {
    const other = new Universe(this.size);
    for (let row = 0; row < this.size; row++) {
      for (let col = 0; col < this.size; col++) {
        const live = this.liveNeighbours(row, col);
        const state = this.grid[row][col];
        if (state === 0 && live === 3) other.grid[row][col] = 1;
        else if (state === 1 && live >= 2 && live <= 3) other.grid[row][col] = 1;
      }
    }
    return other;
  }
}

let universe = new Universe(20);
const lines = readFileSync("life100.txt", "utf8").split("\n");
for (let n = 1; n <= parseInt(lines[0]); n++) {
  const parts = lines[n].trim().split(" ").filter((part) => part);
  universe.grid[parts[0] - 1][parts[1] - 1] = 1;
}
let ticks = 0;
do {
  universe = universe.successor();
  ticks++;
} while (ticks < 5);
const add = (list) => list.reduce((sum, value) => sum + value, 0);
universe.grid.forEach((cells) => console.log(cells.join(" ")));
console.log("Number in Row 10 --->", add(universe.grid[9]));
console.log("Number in Column 10 --->", add(universe.grid.map((cells) => cells[9])));
console.log("Number of living organisms --->", add(universe.grid.map(add)));
