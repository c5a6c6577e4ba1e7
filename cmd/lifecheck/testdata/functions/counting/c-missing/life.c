// want: incomplete 8 fails=run
// says: found no advance(board, generations)
#include <stdio.h>
#include <stdlib.h>

int count_neighbours(int **b, int rows, int cols, int row, int col) {
    int n = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++) {
            if (r == row && c == col) continue;
            if (r >= 0 && c >= 0 && r < rows && c < cols) n += b[r][c];
        }
    return n;
}

int next_cell(int **b, int rows, int cols, int row, int col) {
    int n = count_neighbours(b, rows, cols, row, col);
    return n == 3 || (n == 2 && b[row][col]);
}

int **next_generation(int **b, int rows, int cols) {
    int **next = malloc(rows * sizeof *next);
    for (int r = 0; r < rows; r++) {
        next[r] = malloc(cols * sizeof **next);
        for (int c = 0; c < cols; c++) next[r][c] = next_cell(b, rows, cols, r, c);
    }
    return next;
}

int population(int **b, int rows, int cols) {
    int n = 0;
    for (int i = 0; i < rows * cols; i++) n += b[i / cols][i % cols];
    return n;
}

int main(void) {
    int n, cell = 1, *row = &cell;
    while (scanf("%d", &n) != 1) puts("Generations?");
    printf("%d\n", population(advance(&row, 1, 1, n), 1, 1));
}
