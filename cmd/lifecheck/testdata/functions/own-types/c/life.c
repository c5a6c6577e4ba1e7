// want: incomplete 5 fails=total held=other-type
typedef struct {
    int count, *cells;
} Board;

int isAlive(int **board, int row, int column) { return board[row][column]; }

int population(const Board *board) {
    int n = 0;
    for (int i = 0; i < board->count; i++) n += board->cells[i];
    return n;
}
