// want: wrong-board 8 fails=in-place rule/born-2-3
class Solution {
    public void gameOfLife(int[][] board) {
        int rows = board.length, cols = board[0].length;
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++) {
                int n = -(board[r][c] & 1);
                for (int i = Math.max(r - 1, 0); i <= Math.min(r + 1, rows - 1); i++)
                    for (int j = Math.max(c - 1, 0); j <= Math.min(c + 1, cols - 1); j++) n += board[i][j] & 1;
                if (n == 3 || n == 2) board[r][c] |= 2;
            }
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++) board[r][c] >>= 1;
    }
}
