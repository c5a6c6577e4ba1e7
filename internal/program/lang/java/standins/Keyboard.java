package lifecheck;

import java.io.ByteArrayOutputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;

/** Stands in for java.io.Console, on standard input and output. */
public final class Keyboard {
    public String readLine() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int c; (c = System.in.read()) != '\n'; line.write(c)) {
                if (c < 0) return line.size() == 0 ? null : line.toString();
            }
        } catch (IOException e) {
            throw new IOError(e);
        }
        return line.toString();
    }

    public String readLine(String prompt, Object... values) { return format(prompt, values).readLine(); }

    public Keyboard format(String text, Object... values) {
        System.out.format(text, values);
        return this;
    }

    public Keyboard printf(String text, Object... values) { return format(text, values); }

    public PrintWriter writer() { return new PrintWriter(System.out, true); }

    public Reader reader() { return new InputStreamReader(System.in); }

    public void flush() { System.out.flush(); }
}
