#include <cstdio>

class Game {
public:
    static const int kSize = 20;

    void Place(int r, int c) { current_[r][c] = true; }
    bool Has(int r, int c) const { return current_[r][c]; }

    void Advance() {
        for (int r = 1; r < kSize + 1; ++r) {
            for (int c = 1; c < kSize + 1; ++c) {
                int live = 0;
                for (int k = 0; k < 9; ++k) {
                    if (k != 4 && current_[r + k / 3 - 1][c + k % 3 - 1]) ++live;
                }
                if (current_[r][c]) {
                    pending_[r][c] = !(live < 2 || live > 3);
                } else {
                    pending_[r][c] = live == 3;
                }
            }
        }
        for (int r = 1; r <= kSize; ++r)
            for (int c = 1; c <= kSize; ++c) current_[r][c] = pending_[r][c];
    }

private:
    bool current_[kSize + 2][kSize + 2] = {};
    bool pending_[kSize + 2][kSize + 2] = {};
};

int main() {
    Game game;
    std::freopen("life100.txt", "r", stdin);
    int n = 0;
    std::scanf("%d", &n);
    for (int i = 0; i < n; ++i) {
        int r, c;
        std::scanf("%d %d", &r, &c);
        game.Place(r, c);
    }
    for (int step = 0; step < 5; ++step) game.Advance();
    int in_row = 0, in_col = 0, in_all = 0;
    for (int r = 1; r <= Game::kSize; ++r) {
        for (int c = 1; c <= Game::kSize; ++c) {
            std::putchar(game.Has(r, c) ? 'X' : '_');
            in_all += game.Has(r, c);
        }
        std::putchar('\n');
        in_row += game.Has(10, r);
        in_col += game.Has(r, 10);
    }
    std::printf("Number in Row 10 ---> %d\nNumber in Column 10 ---> %d\n", in_row, in_col);
    std::printf("Number of living organisms ---> %d\n", in_all);
}
