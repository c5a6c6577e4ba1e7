// want: pass 10
import count from "./lib/count.mjs"

const nextCell = (board, row, column) => {
  const n = count(board, row, column)
  return n === 3 || (n === 2 && board[row][column] === 1)
}

export const nextGeneration = board => board.map((cells, r) => cells.map((_, c) => +nextCell(board, r, c)))

function advance(board, generations) {
  for (let g = 0; g < generations; g++) board = nextGeneration(board)
  return board
}

var population = function (board) {
  return board.flat().reduce((a, b) => a + b)
}

export { advance }
await new Promise(() => {})
