import java.io.BufferedReader;
import java.io.FileReader;

public class Scatter {
    static final int MAX = 20;
    static final int[][] DIRECTIONS = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

    static boolean valid(int index) {
        return index > -1 && index < MAX;
    }

    static void evolve(boolean[][] alive) {
        int[][] hits = new int[MAX][MAX];
        for (int x = 0; x < MAX; x++) {
            for (int y = 0; y < MAX; y++) {
                if (alive[x][y] == false) continue;
                for (int[] d : DIRECTIONS) {
                    if (valid(x + d[0]) && valid(y + d[1])) hits[x + d[0]][y + d[1]] += 1;
                }
            }
        }
        for (int x = 0; x < MAX; x++) {
            for (int y = 0; y < MAX; y++) {
                if (hits[x][y] > 3 || hits[x][y] < 2) alive[x][y] = false;
                if (hits[x][y] == 3) alive[x][y] = true;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        boolean[][] alive = new boolean[MAX][MAX];
        BufferedReader in = new BufferedReader(new FileReader("life100.txt"));
        int lines = Integer.parseInt(in.readLine().trim());
        for (int k = 1; k <= lines; k++) {
            String[] words = in.readLine().trim().split("\\s+");
            alive[Integer.parseInt(words[0]) - 1][Integer.parseInt(words[1]) - 1] = true;
        }
        for (int round = 5; round > 0; round--) evolve(alive);
        int[] perRow = new int[MAX];
        int[] perColumn = new int[MAX];
        int everyone = 0;
        for (int x = 0; x < MAX; x++) {
            for (int y = 0; y < MAX; y++) {
                System.out.print(alive[x][y] ? 'o' : '.');
                if (alive[x][y]) {
                    perRow[x]++;
                    perColumn[y]++;
                    everyone++;
                }
            }
            System.out.println();
        }
        System.out.println("Number in Row 10 ---> " + perRow[9]);
        System.out.println("Number in Column 10 ---> " + perColumn[9]);
        System.out.println("Number of living organisms ---> " + everyone);
    }
}
