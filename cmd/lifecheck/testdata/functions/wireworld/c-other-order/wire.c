// want: wrong-board 3 fails=cell,step held=other-type
#include <string.h>
#define HEAD 1
#define WIRE 2
#define TAIL 3

int countHeads(int **board, int rows, int columns, int row, int column) {
    int heads = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++)
            if (r >= 0 && r < rows && c >= 0 && c < columns && (r != row || c != column)) heads += board[r][c] == HEAD;
    return heads;
}

int nextCell(int **board, int rows, int columns, int row, int column) {
    int heads = countHeads(board, rows, columns, row, column);
    int cell = board[row][column];
    if (cell == WIRE) return heads == 1 || heads == 2 ? HEAD : WIRE;
    return cell == HEAD ? TAIL : cell == TAIL ? WIRE : cell;
}

void step(int **board, int rows, int columns) {
    int next[rows][columns];
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) next[r][c] = nextCell(board, rows, columns, r, c);
    for (int r = 0; r < rows; r++) memcpy(board[r], next[r], sizeof next[r]);
}
