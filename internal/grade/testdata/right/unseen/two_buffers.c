#include <stdio.h>

#define LEN 20

char field[2][LEN][LEN];

int living_near(int which, int line, int place)
{
    int u, v, result = 0;

    for (u = line - 1; u < line + 2; u++) {
        if (u == -1 || u == LEN)
            continue;
        for (v = place - 1; v < place + 2; v++) {
            if (v == -1 || v == LEN)
                continue;
            if (u != line || v != place)
                result += field[which][u][v];
        }
    }
    return result;
}

int main()
{
    FILE *source = fopen("life100.txt", "r");
    int amount, p, q, age, now = 0;
    int sum_row = 0, sum_col = 0, sum_all = 0;

    fscanf(source, "%d", &amount);
    while (amount-- > 0) {
        fscanf(source, "%d%d", &p, &q);
        field[now][p - 1][q - 1] = 1;
    }
    for (age = 0; age != 5; age++) {
        for (p = 0; p < LEN; p++)
            for (q = 0; q < LEN; q++) {
                int k = living_near(now, p, q);
                field[1 - now][p][q] = field[now][p][q] ? (k > 1 && k < 4) : (k == 3);
            }
        now = 1 - now;
    }
    for (p = 0; p < LEN; p++) {
        for (q = 0; q < LEN; q++) {
            if (field[now][p][q] != 0) {
                putchar('#');
                sum_all++;
                sum_row += p == 9;
                sum_col += q == 9;
            } else
                putchar('.');
        }
        puts("");
    }
    printf("Number in Row 10 ---> %d\n", sum_row);
    printf("Number in Column 10 ---> %d\n", sum_col);
    printf("Number of living organisms ---> %d\n", sum_all);
    return 0;
}
