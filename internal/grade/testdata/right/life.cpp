#include <fstream>
#include <iostream>

const int N = 20;
const int GENERATIONS = 5;

struct World {
    bool cell[N][N] = {};

    int at(int y, int x) const {
        if (y < 0 || y >= N || x < 0 || x >= N) return 0;
        return cell[y][x];
    }

    World next() const {
        World w;
        for (int y = 0; y < N; y++)
            for (int x = 0; x < N; x++) {
                int live = -at(y, x);
                for (int dy = -1; dy <= 1; dy++)
                    for (int dx = -1; dx <= 1; dx++)
                        live += at(y + dy, x + dx);
                if (live < 2 || live > 3) continue;
                w.cell[y][x] = cell[y][x] || live == 3;
            }
        return w;
    }
};

int main() {
    World w;
    std::ifstream in("life100.txt");
    int count, y, x;
    in >> count;
    while (in >> y >> x) w.cell[y - 1][x - 1] = true;
    for (int g = 0; g < GENERATIONS; g++) w = w.next();
    int row = 0, column = 0, total = 0;
    for (y = 0; y < N; y++) {
        for (x = 0; x < N; x++) {
            std::cout << (w.cell[y][x] ? '*' : '.');
            total += w.cell[y][x];
        }
        std::cout << "\n";
        row += w.cell[9][y];
        column += w.cell[y][9];
    }
    std::cout << "Number in Row 10 ---> " << row << "\nNumber in Column 10 ---> " << column << "\n";
    std::cout << "Number of living organisms ---> " << total << "\n";
}
