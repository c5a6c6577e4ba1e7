// want: incomplete 5 fails=count
// says: found no livingNeighbors(row0, column0); the nearest is liveNeighbours(row, col)
class GameOfLife {
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.board = this.makeBoard();
  }

  makeBoard() {
    return Array.from({ length: this.height }, () => new Array(this.width).fill(0));
  }

  liveNeighbours(row, col) {
    let count = 0;
    for (const [dr, dc] of OFFSETS) count += this.board[row + dr]?.[col + dc] ?? 0;
    return count;
  }

  tick() {
    const next = this.makeBoard();
    for (let r = 0; r < this.height; r++) {
      for (let c = 0; c < this.width; c++) {
        const n = this.liveNeighbours(r, c);
        next[r][c] = n === 3 || (n === 2 && this.board[r][c]) ? 1 : 0;
      }
    }
    this.board = next;
  }
}

const OFFSETS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
