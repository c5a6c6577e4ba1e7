package conwaygame;

import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public final class StdIn {
    private static Scanner words;

    public static void setFile(String name) {
        try {
            words = new Scanner(new File(name));
        } catch (FileNotFoundException e) {
            throw new IllegalArgumentException(name);
        }
    }

    public static int readInt() { return Integer.parseInt(words.next()); }

    public static boolean readBoolean() { return words.next().equals("true"); }
}
