package lifecheck;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** Makes the calls of a request. The Go package call has the protocol. */
public final class Driver implements Runnable {
    /** A node of the plan's listing. */
    static final class Node {
        final String kind, text, sought;
        final List<Node> children = new ArrayList<>();

        Node(Iterator<String> lines) {
            kind = lines.next();
            text = lines.next();
            sought = lines.next();
            for (int n = Integer.parseInt(lines.next()); n > 0; n--) children.add(new Node(lines));
        }
    }

    /** Enough for a recursive search of a large board. */
    private static final long STACK_BYTES = 32 << 20;

    private final PrintWriter reply = new PrintWriter(".lifecheck/reply", "UTF-8");
    private final Map<String, Object> names = new HashMap<>();
    private int margin;
    private Values values;
    private Members members;

    private Driver() throws IOException {}

    public static void main(String[] args) throws IOException {
        // What the student's code prints is not graded, and must not use up the limit on output.
        PrintStream nowhere = new PrintStream(new OutputStream() {
            public void write(int b) {}

            public void write(byte[] b, int from, int length) {}
        });
        System.setOut(nowhere);
        new Thread(null, new Driver(), "main", STACK_BYTES).start();
    }

    public void run() {
        try {
            serve();
        } catch (Throwable e) {
            say("broken " + e + " at " + e.getStackTrace()[0]);
        }
        reply.close();
        // The student's threads must not keep the run going.
        Runtime.getRuntime().halt(0);
    }

    private static List<String> read(String name) throws IOException {
        return Files.readAllLines(Paths.get(".lifecheck", name));
    }

    private static int next(StringTokenizer numbers) {
        return Integer.parseInt(numbers.nextToken());
    }

    private void say(String line) {
        reply.print(line.replace('\n', '\t').replace("\r", "") + "\n");
    }

    private void serve() throws Exception {
        List<Node> plan = new Node(read("plan").iterator()).children;
        List<String> request = read("request"), classes = read("class-list");
        StringTokenizer numbers = new StringTokenizer(String.join(" ", request.subList(1, request.size())));
        int rows = next(numbers), columns = next(numbers);
        names.put("input", request.get(0));
        names.put("rows", rows);
        names.put("columns", columns);
        names.put("generations", next(numbers));
        margin = next(numbers);
        int[][] start = new int[rows][columns];
        for (int i = 0; i < rows * columns; i++) start[i / columns][i % columns] = next(numbers);
        values = new Values(plan.get(0));
        say("ready");
        for (int n = next(numbers); n > 0; n--) {
            int index = next(numbers);
            say("call " + index);
            reply.flush();
            members = new Members(classes, values);
            call(plan.get(1 + index), start);
            for (String note : members.notes) say("note " + note);
            for (String doubt : members.doubts) say("unfit " + doubt);
            if (values.guessedCharacters) say("unfit characters, which the scenario does not give");
            values.guessedCharacters = false;
            say("end");
            reply.flush();
        }
    }

    private void call(Node call, int[][] start) throws Exception {
        int rows = start.length, columns = start[0].length;
        boolean forEachCell = call.text.equals("true");
        try {
            for (int i = 0; i < (forEachCell ? rows * columns : 1); i++) {
                int row = i / columns, column = i % columns;
                int fromEdge = Math.min(Math.min(row, rows - 1 - row), Math.min(column, columns - 1 - column));
                if (forEachCell && fromEdge < margin) continue;
                Values.Board board = values.new Board(start);
                names.put("board", board);
                names.put("blank", values.new Board(new int[rows][columns]));
                names.put("size", new int[] {rows, columns});
                names.put("row0", row);
                names.put("row", row + 1);
                names.put("column0", column);
                names.put("column", column + 1);
                members.forgetObjects();
                say("value " + Values.json(steps(call.children)));
                if (board.changed()) say("changed");
            }
        } catch (Members.Missing e) {
            say("missing " + e.getMessage());
        } catch (InvocationTargetException e) {
            raised(e.getCause());
        } catch (LinkageError | OutOfMemoryError e) {
            raised(e);
        }
    }

    private void raised(Throwable e) {
        if (e instanceof ExceptionInInitializerError && e.getCause() != null) e = e.getCause();
        if (e.getClass().getName().equals("java.awt.HeadlessException")) say("lacks a window");
        else if (e instanceof LinkageError) say("lacks " + e.getMessage());
        say("raised " + e + members.place(e));
    }

    private Object steps(List<Node> steps) throws Exception {
        Object value = null;
        for (int i = 0; i < steps.size(); i += 2) {
            Node target = steps.get(i);
            value = evaluate(steps.get(i + 1));
            if (target.kind.equals("variable")) names.put(target.text, value);
            if (target.kind.equals("field")) members.assign(objectOf(target), target, value);
        }
        return value;
    }

    private Object objectOf(Node member) throws Exception {
        Node owner = member.children.get(0);
        Object object = evaluate(owner);
        if (object != null) return object;
        throw new Members.Missing("found no " + member.sought + ", since " + owner.text + " gave no object");
    }

    private Object evaluate(Node e) throws Exception {
        switch (e.kind) {
            case "number": return Integer.valueOf(e.text);
            case "boolean": return Boolean.valueOf(e.text);
            case "string": return e.text;
            case "function": return members.callFunction(e, arguments(e, 0));
            case "method": return members.callMethod(objectOf(e), e, arguments(e, 1));
            case "field":
                Object object = objectOf(e);
                Field field = members.field(object, e);
                return field.get(object);
            default: return names.get(e.text);
        }
    }

    private List<Object> arguments(Node e, int from) throws Exception {
        List<Object> arguments = new ArrayList<>();
        for (Node argument : e.children.subList(from, e.children.size())) arguments.add(evaluate(argument));
        return arguments;
    }
}
