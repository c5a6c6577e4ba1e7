package lifecheck;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts the class named by the first argument, with any main that Java 25 would start. Standard
 * input comes a line at a time, as from a keyboard: otherwise the first Scanner takes it all.
 */
public final class Launch extends InputStream {
    private final InputStream source = System.in;

    public int read() throws IOException {
        return source.read();
    }

    public int read(byte[] to, int from, int room) throws IOException {
        int n = 0;
        for (int c = 0; n < room && c != '\n'; n++) {
            if ((c = source.read()) < 0) return n == 0 ? -1 : n;
            to[from + n] = (byte) c;
        }
        return n;
    }

    public static void main(String[] args) throws Throwable {
        System.setIn(new Launch());
        Class<?> type = Class.forName(args[0]);
        Method main = null;
        for (Method m : type.getDeclaredMethods()) {
            if (!m.getName().equals("main")) continue;
            if (Arrays.equals(m.getParameterTypes(), new Class<?>[] {String[].class}) || main == null && m.getParameterCount() == 0) main = m;
        }
        try {
            Object self = null;
            if (main == null || !Modifier.isStatic(main.getModifiers())) {
                Constructor<?> make = type.getDeclaredConstructor();
                make.setAccessible(true);
                self = make.newInstance();
            }
            if (main == null) throw new NoSuchMethodException(args[0] + ".main");
            main.setAccessible(true);
            main.invoke(self, main.getParameterCount() == 0 ? new Object[0] : new Object[] {Arrays.copyOfRange(args, 1, args.length)});
        } catch (InvocationTargetException e) {
            // The student should see the trace that they would have seen without this class.
            StackTraceElement[] trace = e.getCause().getStackTrace();
            int n = trace.length;
            while (n > 0 && (trace[n - 1].getClassName().contains(".reflect.") || trace[n - 1].getClassName().startsWith("lifecheck."))) n--;
            e.getCause().setStackTrace(Arrays.copyOf(trace, n));
            throw e.getCause();
        }
    }
}
