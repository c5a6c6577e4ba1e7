// want: pass 10
function countHeads(board, row, column) {
  const near = board.slice(Math.max(row - 1, 0), row + 2).flatMap((r) => r.slice(Math.max(column - 1, 0), column + 2));
  return near.filter((cell) => cell === "H").length - (board[row][column] === "H");
}

function nextCell(board, row, column) {
  const fires = [1, 2].includes(countHeads(board, row, column));
  return { ".": ".", H: "t", t: "#", "#": fires ? "H" : "#" }[board[row][column]];
}

function step(board) {
  board.splice(0, board.length, ...board.map((cells, r) => cells.map((_, c) => nextCell(board, r, c))));
}
