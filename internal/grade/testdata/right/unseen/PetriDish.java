import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public class PetriDish
{
    private int[][] myCells;
    private int myRows;
    private int myCols;

    public PetriDish(int numRows, int numCols)
    {
        myRows = numRows;
        myCols = numCols;
        myCells = new int[numRows][numCols];
    }

    public void load(String fileName) throws FileNotFoundException
    {
        Scanner reader = new Scanner(new File(fileName));
        int remaining = reader.nextInt();
        while (remaining > 0)
        {
            int row = reader.nextInt() - 1;
            int col = reader.nextInt() - 1;
            myCells[row][col] = 1;
            remaining--;
        }
    }

    private int getNeighbors(int row, int col)
    {
        int top = Math.max(row - 1, 0);
        int bottom = Math.min(row + 1, myRows - 1);
        int left = Math.max(col - 1, 0);
        int right = Math.min(col + 1, myCols - 1);
        int found = 0;
        for (int r = top; r <= bottom; r++)
            for (int c = left; c <= right; c++)
                found += myCells[r][c];
        return found - myCells[row][col];
    }

    public void runLife(int numGenerations)
    {
        for (int gen = 0; gen < numGenerations; gen++)
        {
            int[][] future = new int[myRows][myCols];
            for (int row = 0; row < myRows; row++)
            {
                for (int col = 0; col < myCols; col++)
                {
                    int neighbors = getNeighbors(row, col);
                    boolean survives = myCells[row][col] == 1 && neighbors == 2;
                    if (survives || neighbors == 3)
                        future[row][col] = 1;
                }
            }
            myCells = future;
        }
    }

    public void report()
    {
        int rowTotal = 0;
        int colTotal = 0;
        int grandTotal = 0;
        for (int row = 0; row < myRows; row++)
        {
            String output = "";
            for (int col = 0; col < myCols; col++)
            {
                output += myCells[row][col] > 0 ? "*" : ".";
                grandTotal += myCells[row][col];
            }
            System.out.println(output);
            colTotal += myCells[row][9];
        }
        for (int value : myCells[9])
            rowTotal += value;
        System.out.println("Number in Row 10 ---> " + rowTotal);
        System.out.println("Number in Column 10 ---> " + colTotal);
        System.out.println("Number of living organisms ---> " + grandTotal);
    }

    public static void main(String[] args) throws FileNotFoundException
    {
        PetriDish dish = new PetriDish(20, 20);
        dish.load("life100.txt");
        dish.runLife(5);
        dish.report();
    }
}
