// want: pass 10
// says: took countNeighbours for count_neighbours
const prompt = require("prompt-sync")()
const size = Number(prompt("Size? "))
const OFFSETS = [];
for (let dr = -1; dr <= 1; dr++)
  for (let dc = -1; dc <= 1; dc++) if (dr || dc) OFFSETS.push([dr, dc])

function countNeighbours(board, row, column) {
  console.log("counting", row, column)
  return OFFSETS.filter(([dr, dc]) => board[row + dr]?.[column + dc]).length
}

const nextCell = (board, row, column) => {
  const count = countNeighbours(board, row, column)
  return count === 3 || (count === 2 && board[row][column] === 1)
}

const nextGeneration = board => board.map((cells, r) => cells.map((_, c) => +nextCell(board, r, c)))

function advance(board, generations) {
  for (let g = 0; g < generations; g++) board = nextGeneration(board)
  return board
}

var population = function (board) {
  return board.flat().reduce((a, b) => a + b)
}

let board = [[0, 1, 0]]
while (prompt("q to quit: ") !== "q") board = nextGeneration(board)
setInterval(() => console.log(board), 1000)
process.exit(1)
