#include <stdio.h>

#define ROWS 20
#define COLS 20
#define TURNS 5

static const int DY[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
static const int DX[8] = {-1, 0, 1, -1, 1, -1, 0, 1};

static int inside(int y, int x) {
    return y >= 0 && y < ROWS && x >= 0 && x < COLS;
}

static void turn(int world[ROWS][COLS]) {
    int counts[ROWS][COLS] = {{0}};
    for (int y = 0; y < ROWS; ++y) {
        for (int x = 0; x < COLS; ++x) {
            for (int k = 0; k < 8; ++k) {
                int ny = y + DY[k];
                int nx = x + DX[k];
                if (inside(ny, nx) && world[ny][nx] == 1) counts[y][x]++;
            }
        }
    }
    for (int y = 0; y < ROWS; ++y) {
        for (int x = 0; x < COLS; ++x) {
            if (counts[y][x] == 3) world[y][x] = 1;
            else if (counts[y][x] != 2) world[y][x] = 0;
        }
    }
}

int main(void) {
    int world[ROWS][COLS] = {{0}};
    int pairs, a, b;
    FILE *fp = fopen("life100.txt", "r");
    if (fp == NULL || fscanf(fp, "%d", &pairs) != 1) return 1;
    while (fscanf(fp, "%d %d", &a, &b) == 2) world[a - 1][b - 1] = 1;
    fclose(fp);
    for (int t = 1; t <= TURNS; t++) turn(world);
    int across = 0, down = 0, alive = 0;
    for (int i = 0; i < ROWS; i++) {
        printf("%2d ", i + 1);
        for (int j = 0; j < COLS; j++) {
            printf("%c", world[i][j] ? 'X' : '.');
            alive = alive + world[i][j];
        }
        printf("\n");
    }
    for (int j = 0; j < COLS; j++) across += world[9][j];
    for (int i = 0; i < ROWS; i++) down += world[i][9];
    printf("Number in Row 10 ---> %d\n", across);
    printf("Number in Column 10 ---> %d\n", down);
    printf("Number of living organisms ---> %d\n", alive);
    return 0;
}
