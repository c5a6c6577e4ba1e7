// want: pass 10
public class Row {
    static boolean nextCell(boolean[] cells, int i) {
        return (i > 0 && cells[i - 1]) ^ (cells[i] || i + 1 < cells.length && cells[i + 1]);
    }

    static int[] nextRow(java.util.List<Integer> cells) {
        boolean[] old = new boolean[cells.size()];
        for (int i = 0; i < old.length; i++) old[i] = cells.get(i) == 1;
        return java.util.stream.IntStream.range(0, old.length).map(i -> nextCell(old, i) ? 1 : 0).toArray();
    }
}
