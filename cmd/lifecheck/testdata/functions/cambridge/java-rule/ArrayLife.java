// want: wrong-board 8 fails=cell,step rule/born-2-3
package uk.ac.cam.abc123.tick2;

class ArrayLife {
    public static boolean getCell(boolean[][] world, int col, int row) {
        if (row < 0 || row >= world.length || col < 0 || col >= world[row].length) return false;
        return world[row][col];
    }

    private static int countNeighbours(boolean[][] world, int col, int row) {
        int n = 0;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                if ((r != row || c != col) && getCell(world, c, r)) n++;
        return n;
    }

    public static boolean computeCell(boolean[][] world, int col, int row) {
        int n = countNeighbours(world, col, row);
        return n == 3 || n == 2;
    }

    public static boolean[][] nextGeneration(boolean[][] world) {
        boolean[][] next = new boolean[world.length][world[0].length];
        for (int row = 0; row < world.length; row++)
            for (int col = 0; col < world[row].length; col++) next[row][col] = computeCell(world, col, row);
        return next;
    }

    public static void main(String[] args) throws Exception {
        boolean[][] world = new boolean[Integer.parseInt(args[0])][8];
        while (System.in.read() != 'q') world = nextGeneration(world);
    }
}
