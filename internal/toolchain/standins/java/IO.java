/** Stands in for java.lang.IO, which came with Java 25. */
final class IO {
    private static final java.util.Scanner keyboard = new java.util.Scanner(System.in);

    static void print(Object text) { System.out.print(text); }

    static void println(Object text) { System.out.println(text); }

    static void println() { System.out.println(); }

    static String readln() { return keyboard.hasNextLine() ? keyboard.nextLine() : null; }

    static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
