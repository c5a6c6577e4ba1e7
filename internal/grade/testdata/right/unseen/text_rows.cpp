#include <fstream>
#include <iostream>
#include <string>
using namespace std;

const int LIMIT = 20;
string picture[LIMIT];

int starsAround(int line, int spot) {
    int stars = 0;
    for (int up = -1; up <= 1; up++) {
        for (int over = -1; over <= 1; over++) {
            int a = line + up, b = spot + over;
            bool onBoard = a >= 0 && b >= 0 && a <= LIMIT - 1 && b <= LIMIT - 1;
            bool itself = up == 0 && over == 0;
            if (onBoard && !itself && picture[a][b] == '*') stars = stars + 1;
        }
    }
    return stars;
}

int main() {
    for (int i = 0; i < LIMIT; i++) picture[i] = string(LIMIT, '.');
    ifstream input("life100.txt");
    int number, first, second;
    input >> number;
    while (input >> first >> second) picture[first - 1][second - 1] = '*';

    for (int cycle = 1; cycle < 6; cycle++) {
        string updated[LIMIT];
        for (int i = 0; i < LIMIT; i++) {
            for (int j = 0; j < LIMIT; j++) {
                int stars = starsAround(i, j);
                if (stars == 2) updated[i] += picture[i][j];
                else if (stars == 3) updated[i] += '*';
                else updated[i] += '.';
            }
        }
        for (int i = 0; i < LIMIT; i++) picture[i] = updated[i];
    }

    int horizontal = 0, vertical = 0, overall = 0;
    for (int i = 0; i < LIMIT; i++) {
        cout << picture[i] << endl;
        if (picture[9][i] == '*') horizontal++;
        if (picture[i][9] == '*') vertical++;
        for (char symbol : picture[i]) overall += symbol == '*';
    }
    cout << "Number in Row 10 ---> " << horizontal << endl;
    cout << "Number in Column 10 ---> " << vertical << endl;
    cout << "Number of living organisms ---> " << overall << endl;
}
