// want: wrong-stats 5 fails=total held=other-type
class Board {
  constructor(rows) {
    this.rows = rows;
  }
}

const isAlive = (board, row, column) => board[row][column];

function population(board) {
  let n = 0;
  for (let r = 0; r < board.rows; r++) n += board.count(r);
  return n;
}
