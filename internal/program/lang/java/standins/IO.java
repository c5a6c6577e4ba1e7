package lifecheck;

/** Stands in for java.lang.IO, which came with Java 25. */
public final class IO {
    private static final java.util.Scanner keyboard = new java.util.Scanner(System.in);

    public static void print(Object text) { System.out.print(text); }

    public static void println(Object text) { System.out.println(text); }

    public static void println() { System.out.println(); }

    public static String readln() { return keyboard.hasNextLine() ? keyboard.nextLine() : null; }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
