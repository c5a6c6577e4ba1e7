// want: pass 10
public class Wire {
    // Each function may have its own type of board.
    static int countHeads(String[] board, int row, int column) {
        int heads = 0;
        for (int r = Math.max(row - 1, 0); r <= Math.min(row + 1, board.length - 1); r++)
            for (int c = Math.max(column - 1, 0); c <= Math.min(column + 1, board[r].length() - 1); c++)
                if ((r != row || c != column) && board[r].charAt(c) == 'H') heads++;
        return heads;
    }

    static char nextCell(char[][] board, int row, int column) {
        String[] lines = new String[board.length];
        for (int r = 0; r < lines.length; r++) lines[r] = new String(board[r]);
        int heads = countHeads(lines, row, column);
        if (board[row][column] == '#') return heads == 1 || heads == 2 ? 'H' : '#';
        return ".t#".charAt(".Ht".indexOf(board[row][column]));
    }

    static void step(int[][] board) {
        char[][] old = new char[board.length][board[0].length];
        for (int r = 0; r < old.length; r++)
            for (int c = 0; c < old[r].length; c++) old[r][c] = ".Ht#".charAt(board[r][c]);
        for (int r = 0; r < old.length; r++)
            for (int c = 0; c < old[r].length; c++) board[r][c] = ".Ht#".indexOf(nextCell(old, r, c));
    }
}
