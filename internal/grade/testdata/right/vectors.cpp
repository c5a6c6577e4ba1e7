#include <fstream>
#include <iostream>
#include <vector>
using namespace std;

typedef vector<vector<int>> Grid;
const int SIDE = 20;

int liveNeighbors(const Grid &g, int row, int col) {
    int sum = 0;
    for (int i = -1; i < 2; i++) {
        for (int j = -1; j < 2; j++) {
            if (i == 0 && j == 0) continue;
            sum += g[row + i][col + j];
        }
    }
    return sum;
}

Grid nextGeneration(const Grid &g) {
    Grid out(SIDE + 2, vector<int>(SIDE + 2, 0));
    for (int row = 1; row <= SIDE; row++) {
        for (int col = 1; col <= SIDE; col++) {
            int n = liveNeighbors(g, row, col);
            if (g[row][col] == 1) {
                out[row][col] = (n == 2 || n == 3) ? 1 : 0;
            } else if (n == 3) {
                out[row][col] = 1;
            }
        }
    }
    return out;
}

int main() {
    Grid g(SIDE + 2, vector<int>(SIDE + 2, 0));
    ifstream fin("life100.txt");
    int entries;
    fin >> entries;
    for (int k = 0; k < entries; k++) {
        int row, col;
        fin >> row >> col;
        g[row][col] = 1;
    }
    int left = 5;
    while (left > 0) {
        g = nextGeneration(g);
        left--;
    }
    int rowTen = 0, colTen = 0, population = 0;
    for (int row = 1; row <= SIDE; row++) {
        for (int col = 1; col <= SIDE; col++) {
            cout << (g[row][col] == 1 ? "*" : ".");
            population += g[row][col];
            if (row == 10) rowTen += g[row][col];
            if (col == 10) colTen += g[row][col];
        }
        cout << endl;
    }
    cout << "Number in Row 10 ---> " << rowTen << endl;
    cout << "Number in Column 10 ---> " << colTen << endl;
    cout << "Number of living organisms ---> " << population << endl;
    return 0;
}
