#include <stdio.h>
#include <stdlib.h>

int countNeighbours(int **b, int rows, int cols, int row, int col) {
    int n = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++) {
            if (r == row && c == col) continue;
            if (r >= 0 && c >= 0 && r < rows && c < cols) n += b[r][c];
        }
    return n;
}

int nextCell(int **b, int rows, int cols, int row, int col) {
    int n = countNeighbours(b, rows, cols, row, col);
    return n == 3 || (n == 2 && b[row][col]);
}

int **nextGeneration(int **b, int rows, int cols) {
    int **next = malloc(rows * sizeof *next);
    for (int r = 0; r < rows; r++) {
        next[r] = malloc(cols * sizeof **next);
        for (int c = 0; c < cols; c++) next[r][c] = nextCell(b, rows, cols, r, c);
    }
    return next;
}

int **evolve(int **b, int rows, int cols, int generations) {
    while (generations-- > 0) b = nextGeneration(b, rows, cols);
    return b;
}

int population(int **b, int rows, int cols) {
    int n = 0;
    for (int i = 0; i < rows * cols; i++) n += b[i / cols][i % cols];
    return n;
}

int main(void) {
    static int cells[20][20], *start[20];
    FILE *file = fopen("start.txt", "r");
    char cell;
    for (int r = 0; r < 20; r++) start[r] = cells[r];
    for (int i = 0; i < 400 && fscanf(file, " %c", &cell) == 1; i++) cells[i / 20][i % 20] = cell == '*';
    int **end = evolve(start, 20, 20, 5);
    for (int i = 0; i < 400; i++) printf("%c%s", ".*"[end[i / 20][i % 20]], i % 20 == 19 ? "\n" : "");
}
