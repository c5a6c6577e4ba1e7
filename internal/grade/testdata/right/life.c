#include <stdio.h>
#include <string.h>

int grid[24][24], next[24][24];

int main(void) {
    int n, r, c;
    FILE *in = fopen("life100.txt", "r");
    fscanf(in, "%d", &n);
    for (int i = 0; i < n; i++) {
        fscanf(in, "%d %d", &r, &c);
        grid[r][c] = 1;
    }
    for (int gen = 0; gen < 5; gen++) {
        for (r = 1; r <= 20; r++)
            for (c = 1; c <= 20; c++) {
                int around = grid[r - 1][c - 1] + grid[r - 1][c] + grid[r - 1][c + 1];
                around += grid[r][c - 1] + grid[r][c + 1];
                around += grid[r + 1][c - 1] + grid[r + 1][c] + grid[r + 1][c + 1];
                next[r][c] = around == 3 || (around == 2 && grid[r][c]);
            }
        memcpy(grid, next, sizeof grid);
    }
    int row = 0, column = 0, total = 0;
    for (r = 1; r <= 20; r++) {
        for (c = 1; c <= 20; c++) {
            putchar(grid[r][c] ? '*' : '.');
            total += grid[r][c];
        }
        putchar('\n');
        row += grid[10][r];
        column += grid[r][10];
    }
    printf("Number in Row 10 ---> %d\nNumber in Column 10 ---> %d\n", row, column);
    printf("Number of living organisms ---> %d\n", total);
}
