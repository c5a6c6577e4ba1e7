#include <stdbool.h>
#include <stdio.h>

#define HEIGHT 20
#define WIDTH 20
#define GENERATIONS 5

bool cell_at(bool board[HEIGHT][WIDTH], int row, int col) {
    if (row < 0 || col < 0) return false;
    if (row >= HEIGHT || col >= WIDTH) return false;
    return board[row][col];
}

int count_block(bool board[HEIGHT][WIDTH], int top, int left, int rows, int cols) {
    int count = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
            if (cell_at(board, top + i, left + j)) count++;
    return count;
}

void update(bool board[HEIGHT][WIDTH]) {
    bool copy[HEIGHT][WIDTH];
    for (int row = 0; row < HEIGHT; row++)
        for (int col = 0; col < WIDTH; col++)
            copy[row][col] = board[row][col];
    for (int row = 0; row < HEIGHT; row++) {
        for (int col = 0; col < WIDTH; col++) {
            int block = count_block(copy, row - 1, col - 1, 3, 3);
            board[row][col] = block == 3 || (block == 4 && copy[row][col]);
        }
    }
}

int main(void) {
    static bool board[HEIGHT][WIDTH];
    FILE *file = fopen("life100.txt", "r");
    int total, row, col;
    fscanf(file, "%d", &total);
    for (int i = 0; i < total; i++) {
        fscanf(file, "%d %d", &row, &col);
        board[row - 1][col - 1] = true;
    }
    for (int gen = 0; gen < GENERATIONS; gen++) update(board);
    for (row = 0; row < HEIGHT; row++) {
        for (col = 0; col < WIDTH; col++) printf("%c ", board[row][col] ? '*' : '.');
        printf("\n");
    }
    printf("Number in Row 10 ---> %d\n", count_block(board, 9, 0, 1, WIDTH));
    printf("Number in Column 10 ---> %d\n", count_block(board, 0, 9, HEIGHT, 1));
    printf("Number of living organisms ---> %d\n", count_block(board, 0, 0, HEIGHT, WIDTH));
    return 0;
}
