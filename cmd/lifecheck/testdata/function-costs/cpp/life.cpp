#include <fstream>
#include <iostream>
#include <vector>
using namespace std;
using Board = vector<vector<bool>>;

int countNeighbours(const Board &b, int row, int col) {
    int n = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++) {
            if (r == row && c == col) continue;
            if (r >= 0 && c >= 0 && r < (int)b.size() && c < (int)b[r].size()) n += b[r][c];
        }
    return n;
}

bool nextCell(const Board &b, int row, int col) {
    int n = countNeighbours(b, row, col);
    return n == 3 || (n == 2 && b[row][col]);
}

Board nextGeneration(const Board &b) {
    Board next = b;
    for (size_t r = 0; r < b.size(); r++)
        for (size_t c = 0; c < b[r].size(); c++) next[r][c] = nextCell(b, r, c);
    return next;
}

Board evolve(Board b, int generations) {
    while (generations-- > 0) b = nextGeneration(b);
    return b;
}

int population(const Board &b) {
    int n = 0;
    for (auto &row : b)
        for (bool cell : row) n += cell;
    return n;
}

int main() {
    Board start;
    ifstream file("start.txt");
    for (string line; file >> line;) {
        start.emplace_back();
        for (char cell : line) start.back().push_back(cell == '*');
    }
    for (auto &row : evolve(start, 5)) {
        for (bool cell : row) cout << (cell ? '*' : '.');
        cout << '\n';
    }
}
