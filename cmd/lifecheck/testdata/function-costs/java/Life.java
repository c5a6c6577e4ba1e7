import java.io.File;
import java.util.Scanner;

public class Life {
    static int countNeighbours(int[][] board, int row, int column) {
        int count = -board[row][column];
        for (int r = Math.max(row - 1, 0); r < Math.min(row + 2, board.length); r++)
            for (int c = Math.max(column - 1, 0); c < Math.min(column + 2, board[r].length); c++) count += board[r][c];
        return count;
    }

    static int nextCell(int[][] board, int row, int column) {
        int count = countNeighbours(board, row, column);
        return count == 3 || count == 2 && board[row][column] == 1 ? 1 : 0;
    }

    static int[][] nextGeneration(int[][] board) {
        int[][] next = new int[board.length][board[0].length];
        for (int r = 0; r < next.length; r++)
            for (int c = 0; c < next[r].length; c++) next[r][c] = nextCell(board, r, c);
        return next;
    }

    static int[][] evolve(int[][] board, int generations) {
        return generations == 0 ? board : evolve(nextGeneration(board), generations - 1);
    }

    static int population(int[][] board) {
        int count = 0;
        for (int[] row : board)
            for (int cell : row) count += cell;
        return count;
    }

    public static void main(String[] args) throws Exception {
        Scanner file = new Scanner(new File("start.txt"));
        int[][] start = new int[20][20];
        for (int[] row : start) {
            String line = file.next();
            for (int c = 0; c < row.length; c++) row[c] = line.charAt(c) == '*' ? 1 : 0;
        }
        for (int[] row : evolve(start, 5)) {
            for (int cell : row) System.out.print(cell == 1 ? '*' : '.');
            System.out.println();
        }
    }
}
