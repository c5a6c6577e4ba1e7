function countNeighbours(board, row, column) {
  let count = -board[row][column];
  for (let r = row - 1; r <= row + 1; r++) {
    for (let c = column - 1; c <= column + 1; c++) count += board[r]?.[c] ?? 0;
  }
  return count;
}

function nextCell(board, row, column) {
  const count = countNeighbours(board, row, column);
  return count === 3 || (count === 2 && board[row][column]) ? 1 : 0;
}

const nextGeneration = (board) => board.map((cells, r) => cells.map((_, c) => nextCell(board, r, c)));
const evolve = (board, generations) => (generations ? evolve(nextGeneration(board), generations - 1) : board);
const population = (board) => board.flat().filter(Boolean).length;

const lines = require("fs").readFileSync("start.txt", "utf8").trim().split("\n");
const start = lines.map((line) => [...line].map((cell) => Number(cell === "*")));
console.log(evolve(start, 5).map((cells) => cells.map((cell) => ".*"[cell]).join("")).join("\n"));
