import java.io.*;
import java.util.*;

public class Bacteria {
    private static final int SIZE = 20;
    private char[][] dish = new char[SIZE][SIZE];

    public Bacteria(String name) throws IOException {
        for (char[] line : dish) Arrays.fill(line, '.');
        Scanner file = new Scanner(new File(name));
        file.nextInt();
        while (file.hasNextInt()) {
            int r = file.nextInt();
            int c = file.nextInt();
            dish[r - 1][c - 1] = '*';
        }
    }

    private int around(int r, int c) {
        int n = 0;
        if (r > 0 && c > 0 && dish[r - 1][c - 1] == '*') n++;
        if (r > 0 && dish[r - 1][c] == '*') n++;
        if (r > 0 && c < SIZE - 1 && dish[r - 1][c + 1] == '*') n++;
        if (c > 0 && dish[r][c - 1] == '*') n++;
        if (c < SIZE - 1 && dish[r][c + 1] == '*') n++;
        if (r < SIZE - 1 && c > 0 && dish[r + 1][c - 1] == '*') n++;
        if (r < SIZE - 1 && dish[r + 1][c] == '*') n++;
        if (r < SIZE - 1 && c < SIZE - 1 && dish[r + 1][c + 1] == '*') n++;
        return n;
    }

    public void grow() {
        char[][] temp = new char[SIZE][SIZE];
        for (int r = 0; r < dish.length; r++) {
            for (int c = 0; c < dish[0].length; c++) {
                int n = around(r, c);
                if (dish[r][c] == '*' && (n <= 1 || n >= 4)) {
                    temp[r][c] = '.';
                } else if (dish[r][c] != '*' && n == 3) {
                    temp[r][c] = '*';
                } else {
                    temp[r][c] = dish[r][c];
                }
            }
        }
        dish = temp;
    }

    public int inRow(int r) {
        int sum = 0;
        for (int c = 0; c < SIZE; c++) if (dish[r][c] == '*') sum++;
        return sum;
    }

    public int inColumn(int c) {
        int sum = 0;
        for (int r = 0; r < SIZE; r++) if (dish[r][c] == '*') sum++;
        return sum;
    }

    public static void main(String[] args) throws IOException {
        Bacteria life = new Bacteria("life100.txt");
        for (int i = 0; i < 5; i++) life.grow();
        int all = 0;
        for (int r = 0; r < SIZE; r++) {
            System.out.println(new String(life.dish[r]));
            all += life.inRow(r);
        }
        System.out.println("Number in Row 10 ---> " + life.inRow(9));
        System.out.println("Number in Column 10 ---> " + life.inColumn(9));
        System.out.println("Number of living organisms ---> " + all);
    }
}
