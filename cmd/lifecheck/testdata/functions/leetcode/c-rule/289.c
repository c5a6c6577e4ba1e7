// want: wrong-board 8 fails=in-place rule/born-2-3
void gameOfLife(int** board, int boardSize, int* boardColSize) {
    int rows = boardSize, cols = *boardColSize;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            int n = -(board[r][c] & 1);
            for (int i = fmax(r - 1, 0); i <= fmin(r + 1, rows - 1); i++)
                for (int j = fmax(c - 1, 0); j <= fmin(c + 1, cols - 1); j++) n += board[i][j] & 1;
            if (n == 3 || n == 2) board[r][c] |= 2;
        }
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) board[r][c] >>= 1;
}
