import java.io.File;
import java.util.Scanner;

public class Life {
    static int countNeighbours(boolean[][] grid, int row, int col) {
        int count = 0;
        for (int i = row - 1; i <= row + 1; i++)
            for (int j = col - 1; j <= col + 1; j++)
                if (i >= 0 && i < 20 && j >= 0 && j < 20)
                    if ((i != row || j != col) && grid[i][j]) count++;
        return count;
    }

    public static void main(String[] args) throws Exception {
        boolean[][] grid = new boolean[20][20];
        Scanner in = new Scanner(new File("life100.txt"));
        int cells = in.nextInt();
        for (int i = 0; i < cells; i++) grid[in.nextInt() - 1][in.nextInt() - 1] = true;
        for (int generation = 1; generation <= 5; generation++) {
            boolean[][] next = new boolean[20][20];
            for (int row = 0; row < 20; row++)
                for (int col = 0; col < 20; col++) {
                    int n = countNeighbours(grid, row, col);
                    if (grid[row][col]) next[row][col] = n >= 2 && n <= 3;
                    else next[row][col] = n == 3;
                }
            grid = next;
        }
        int inRow = 0, inColumn = 0, total = 0;
        for (int row = 0; row < 20; row++) {
            for (int col = 0; col < 20; col++) {
                System.out.print(grid[row][col] ? "*" : ".");
                if (!grid[row][col]) continue;
                total++;
                if (row == 9) inRow++;
                if (col == 9) inColumn++;
            }
            System.out.println();
        }
        System.out.printf("Number in Row 10 ---> %d%nNumber in Column 10 ---> %d%n", inRow, inColumn);
        System.out.printf("Number of living organisms ---> %d%n", total);
    }
}
