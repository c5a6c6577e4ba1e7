// want: pass 10
#include <stdlib.h>

int nextCell(const int cells[], int length, int i) {
    return (i > 0 && cells[i - 1]) ^ (cells[i] || (i + 1 < length && cells[i + 1]));
}

int *nextRow(const int *cells, int n) {
    int *next = malloc(n * sizeof *next);
    for (int i = 0; i < n; i++) next[i] = nextCell(cells, n, i);
    return next;
}
