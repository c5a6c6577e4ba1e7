const OFFSETS = [];
for (let dr = -1; dr <= 1; dr++)
  for (let dc = -1; dc <= 1; dc++) if (dr || dc) OFFSETS.push([dr, dc])

export default function countNeighbours(board, row, column) {
  console.log("counting", row, column)
  return OFFSETS.filter(([dr, dc]) => board[row + dr]?.[column + dc]).length
}
