// want: incomplete 8 fails=run
// says: found no advance(board, generations)
#include <iostream>
#include <vector>
using namespace std;
using Board = vector<vector<bool>>;

int count_neighbours(const Board &b, int row, int col) {
    int n = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++) {
            if (r == row && c == col) continue;
            if (r >= 0 && c >= 0 && r < (int)b.size() && c < (int)b[r].size()) n += b[r][c];
        }
    return n;
}

bool next_cell(const Board &b, int row, int col) {
    int n = count_neighbours(b, row, col);
    return n == 3 || (n == 2 && b[row][col]);
}

Board next_generation(const Board &b) {
    Board next = b;
    for (size_t r = 0; r < b.size(); r++)
        for (size_t c = 0; c < b[r].size(); c++) next[r][c] = next_cell(b, r, c);
    return next;
}

int population(const Board &b) {
    int n = 0;
    for (auto &row : b)
        for (bool cell : row) n += cell;
    return n;
}

int main() {
    int n;
    while (cout << "Generations? " && cin >> n) cout << population(advance(Board(5, vector<bool>(5)), n));
}
