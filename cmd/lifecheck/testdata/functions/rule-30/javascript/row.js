// want: pass 10
const nextCell = (cells, i) => cells[i - 1] ^ (cells[i] | cells[i + 1]);
const nextRow = (cells) => cells.map((_, i) => nextCell(cells, i)).join("");
