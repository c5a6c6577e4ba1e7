const fs = require("fs");

const OFFSETS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

function evolve(board) {
  return board.map((line, r) => line.map((alive, c) => {
    let n = 0;
    for (const [dr, dc] of OFFSETS) {
      if (board[r + dr] && board[r + dr][c + dc]) n++;
    }
    return n === 3 || (alive && n === 2);
  }));
}

let board = Array.from({ length: 20 }, () => Array(20).fill(false));
const numbers = fs.readFileSync("life100.txt", "utf8").trim().split(/\s+/).map(Number);
for (let i = 1; i < numbers.length; i += 2) board[numbers[i] - 1][numbers[i + 1] - 1] = true;
for (let t = 0; t < 5; t++) board = evolve(board);
for (const line of board) console.log(line.map((alive) => (alive ? "*" : ".")).join(""));
console.log("Number in Row 10 --->", board[9].filter(Boolean).length);
console.log("Number in Column 10 --->", board.filter((line) => line[9]).length);
console.log("Number of living organisms --->", board.flat().filter(Boolean).length);
