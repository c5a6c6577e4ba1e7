// want: pass 10
var gameOfLife = function (board) {
  const old = board.map((row) => [...row]);
  old.forEach((row, r) => row.forEach((cell, c) => {
    let n = -cell;
    for (const dr of [-1, 0, 1]) for (const dc of [-1, 0, 1]) n += old[r + dr]?.[c + dc] ?? 0;
    board[r][c] = n === 3 || (n === 2 && cell) ? 1 : 0;
  }));
};
