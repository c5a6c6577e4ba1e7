const fs = require("fs");
const WIDTH = 20;
const HEIGHT = 20;

function get(cells, x, y) {
  if (x < 0 || y < 0 || x > WIDTH - 1 || y > HEIGHT - 1) {
    return 0;
  }
  return cells[y * WIDTH + x];
}

function step(cells) {
  const next = new Array(WIDTH * HEIGHT).fill(0);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const sum = get(cells, x - 1, y - 1) + get(cells, x, y - 1) + get(cells, x + 1, y - 1) +
        get(cells, x - 1, y) + get(cells, x + 1, y) +
        get(cells, x - 1, y + 1) + get(cells, x, y + 1) + get(cells, x + 1, y + 1);
      if (sum === 3 || (sum === 2 && get(cells, x, y) === 1)) {
        next[y * WIDTH + x] = 1;
      }
    }
  }
  return next;
}

let cells = new Array(WIDTH * HEIGHT).fill(0);
for (const line of fs.readFileSync("life100.txt", "utf8").trim().split("\n").slice(1)) {
  const [row, col] = line.trim().split(/\s+/).map(Number);
  cells[(row - 1) * WIDTH + col - 1] = 1;
}
for (let gen = 1; gen <= 5; gen++) {
  cells = step(cells);
}
let rowCount = 0;
let colCount = 0;
for (let y = 0; y < HEIGHT; y++) {
  let text = "";
  for (let x = 0; x < WIDTH; x++) {
    text += get(cells, x, y) ? "O" : ".";
  }
  console.log(text);
  rowCount += get(cells, y, 9);
  colCount += get(cells, 9, y);
}
console.log("Number in Row 10 ---> " + rowCount);
console.log("Number in Column 10 ---> " + colCount);
console.log("Number of living organisms ---> " + cells.reduce((a, b) => a + b, 0));
