package conwaygame;

public class Driver {
    public static void main(String[] args) { StdDraw.show(new GameOfLife().getGrid()); }
}
