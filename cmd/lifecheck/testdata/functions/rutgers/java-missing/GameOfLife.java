// want: incomplete 8.33 fails=groups
// says: found no numOfCommunities(); the nearest is int countCommunities()
package conwaygame;

public class GameOfLife {
    private boolean[][] grid;

    public GameOfLife() { grid = new boolean[5][5]; }

    public GameOfLife(String file) {
        StdIn.setFile(file);
        grid = new boolean[StdIn.readInt()][StdIn.readInt()];
        for (boolean[] row : grid)
            for (int c = 0; c < row.length; c++) row[c] = StdIn.readBoolean();
    }

    public boolean[][] getGrid() { return grid; }

    public int getTotalAliveCells() {
        int total = 0;
        for (boolean[] row : grid)
            for (boolean cell : row) if (cell) total++;
        return total;
    }

    public int numOfAliveNeighbors(int row, int col) {
        int n = 0, h = grid.length, w = grid[0].length;
        for (int i = -1; i <= 1; i++)
            for (int j = -1; j <= 1; j++)
                if ((i != 0 || j != 0) && grid[(row + i + h) % h][(col + j + w) % w]) n++;
        return n;
    }

    public boolean[][] computeNewGrid() {
        boolean[][] next = new boolean[grid.length][grid[0].length];
        for (int r = 0; r < next.length; r++)
            for (int c = 0; c < next[r].length; c++) {
                int n = numOfAliveNeighbors(r, c);
                next[r][c] = n == 3 || n == 2 && grid[r][c];
            }
        return next;
    }

    public void nextGeneration() { grid = computeNewGrid(); }

    public void nextGeneration(int n) { while (n-- > 0) nextGeneration(); }

    public int countCommunities() {
        boolean[][] seen = new boolean[grid.length][grid[0].length];
        int groups = 0;
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[r].length; c++) if (visit(seen, r, c)) groups++;
        return groups;
    }

    private boolean visit(boolean[][] seen, int r, int c) {
        if (seen[r][c] || !grid[r][c]) return false;
        seen[r][c] = true;
        int h = grid.length, w = grid[0].length;
        for (int i = -1; i <= 1; i++)
            for (int j = -1; j <= 1; j++) visit(seen, (r + i + h) % h, (c + j + w) % w);
        return true;
    }
}
