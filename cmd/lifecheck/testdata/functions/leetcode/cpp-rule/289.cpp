// want: wrong-board 8 fails=in-place rule/born-2-3
class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size(), cols = board[0].size();
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++) {
                int n = -(board[r][c] & 1);
                for (int i = max(r - 1, 0); i <= min(r + 1, rows - 1); i++)
                    for (int j = max(c - 1, 0); j <= min(c + 1, cols - 1); j++) n += board[i][j] & 1;
                if (n == 3 || n == 2) board[r][c] |= 2;
            }
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++) board[r][c] >>= 1;
    }
};
