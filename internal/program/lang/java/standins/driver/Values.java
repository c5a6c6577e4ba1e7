package lifecheck;

import java.io.File;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Vector;

/** Gives values the types that the student declared, and writes what comes back as JSON. */
final class Values {
    /** The cost of an argument that a parameter cannot take. It is far above that of any list which fits. */
    static final int NO_FIT = 1000;
    /** A board is two deep. The limit ends a list that holds itself. */
    private static final int MAX_DEPTH = 4;
    private static final List<Class<?>> NUMBERS =
        Arrays.asList(Integer.class, Long.class, Short.class, Byte.class, Double.class, Float.class);
    private static final List<Class<?>> OTHER_PLAIN =
        Arrays.asList(Boolean.class, Character.class, String.class, File.class, Path.class);

    /** The value of each state, and whether each of them is the state's own number. */
    private final List<Driver.Node> cells;
    private boolean areStates = true;
    private final boolean inRow;
    /** Whether a board of characters was made with digits, for want of the characters that the student expects. */
    boolean guessedCharacters;

    Values(Driver.Node listed) {
        cells = listed.children;
        inRow = listed.text.equals("true");
        for (int state = 0; state < cells.size(); state++) {
            areStates &= !cells.get(state).kind.equals("number") || cells.get(state).text.equals(String.valueOf(state));
        }
    }

    /** A board that gets its type from the first parameter or field that takes it. */
    final class Board {
        private final int[][] states;
        private Type type;
        private Object made, untouched;

        Board(int[][] states) {
            this.states = states;
        }

        Object as(Type wanted) {
            if (made == null || !wanted.equals(type) && !changed()) {
                type = wanted;
                made = make();
                untouched = make();
            }
            return made;
        }

        /** Tells whether a type takes a board of one row as that row. */
        boolean isRow(Type wanted) {
            return inRow && (wanted == String.class || element(wanted) != null && element(element(wanted)) == null);
        }

        boolean changed() {
            if (made instanceof Object[]) return !Objects.deepEquals(made, untouched);
            return made != null && !json(made).equals(json(untouched));
        }

        private Object make() {
            if (isRow(type)) return makeRow(states[0], type);
            Type rowType = element(type);
            List<Object> rows = new ArrayList<>();
            for (int[] row : states) rows.add(makeRow(row, rowType));
            return collect(rows, type);
        }
    }

    private Object makeRow(int[] states, Type type) {
        // The two usual types are made without reflection, since a call for each cell makes many boards.
        if (type == boolean[].class) {
            boolean[] row = new boolean[states.length];
            for (int i = 0; i < row.length; i++) row[i] = states[i] != 0;
            return row;
        }
        if (type == int[].class && areStates) return states.clone();
        Class<?> cellType = type == String.class ? String.class : boxed(element(type));
        List<Object> row = new ArrayList<>();
        for (int state : states) row.add(cell(state, cellType));
        if (type != String.class) return collect(row, type);
        return String.join("", row.toArray(new String[0]));
    }

    private Object cell(int state, Class<?> type) {
        Driver.Node given = cells.get(state);
        String text = given.kind.equals("boolean") ? String.valueOf(state) : given.text;
        if (type == Boolean.class) return state != 0;
        if (type == String.class || type == Character.class) guessedCharacters |= !given.kind.equals("string");
        if (type == String.class) return text;
        if (type == Character.class) return (text + " ").charAt(0);
        return number(given.kind.equals("number") ? Integer.parseInt(text) : state, type);
    }

    private static Object number(int n, Class<?> type) {
        if (type == Long.class) return (long) n;
        if (type == Short.class) return (short) n;
        if (type == Byte.class) return (byte) n;
        if (type == Double.class) return (double) n;
        if (type == Float.class) return (float) n;
        return n;
    }

    private static Object collect(List<Object> items, Type type) {
        Class<?> raw = raw(type);
        if (raw == LinkedList.class) return new LinkedList<>(items);
        if (raw == Vector.class) return new Vector<>(items);
        if (!raw.isArray()) return items;
        Object array = Array.newInstance(raw.getComponentType(), items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(element(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private static Class<?> boxed(Type type) {
        return raw(type).isPrimitive() ? MethodType.methodType(raw(type)).wrap().returnType() : raw(type);
    }

    /** Returns the type of what an array or a list holds, or null. */
    private static Type element(Type type) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (!(type instanceof ParameterizedType)) return raw(type).getComponentType();
        Class<?> raw = raw(type);
        boolean isList = raw.isAssignableFrom(ArrayList.class) || raw == LinkedList.class || raw == Vector.class;
        return isList ? ((ParameterizedType) type).getActualTypeArguments()[0] : null;
    }

    /** Says how badly a parameter suits an argument: 0 for its own type, and at worst NO_FIT. */
    static int cost(Object argument, Type type) {
        Class<?> wanted = boxed(type);
        if (argument == null) return raw(type).isPrimitive() ? NO_FIT : 0;
        if (argument instanceof Board) {
            boolean isRow = ((Board) argument).isRow(type);
            if ((isRow ? type : element(type)) == String.class) return 2;
            Class<?> cell = boxed(isRow ? element(type) : element(element(type)));
            if (cell == Boolean.class || cell == Integer.class) return 0;
            return NUMBERS.contains(cell) || cell == Character.class || cell == String.class ? 1 : NO_FIT;
        }
        if (wanted.isInstance(argument)) return wanted == Object.class ? 2 : 0;
        if (argument instanceof Integer && NUMBERS.contains(wanted)) return 1;
        if (!(argument instanceof String)) return NO_FIT;
        boolean isLetter = wanted == Character.class && ((String) argument).length() == 1;
        return isLetter || wanted == File.class || wanted == Path.class ? 1 : NO_FIT;
    }

    /** Tells whether a type is made of what no argument is, such as a class of the student's, an enum or a set. */
    static boolean isForeign(Type type) {
        if (element(type) != null) return isForeign(element(type));
        Class<?> plain = boxed(type);
        return !NUMBERS.contains(plain) && !OTHER_PLAIN.contains(plain);
    }

    /** Converts an argument to a type that it fits. */
    Object convert(Object argument, Type type) {
        Class<?> wanted = boxed(type);
        if (argument instanceof Board) return ((Board) argument).as(type);
        if (argument == null || wanted.isInstance(argument)) return argument;
        if (argument instanceof Integer) return number((Integer) argument, wanted);
        if (wanted == Character.class) return ((String) argument).charAt(0);
        return wanted == File.class ? new File((String) argument) : Paths.get((String) argument);
    }

    static String json(Object value) {
        if (value instanceof Board) {
            Board board = (Board) value;
            value = board.made == null ? board.states : board.made;
        }
        return write(new StringBuilder(), value, 0).toString();
    }

    private static StringBuilder write(StringBuilder to, Object value, int depth) {
        if (value == null || value instanceof Boolean) return to.append(value);
        if (NUMBERS.contains(value.getClass()) && Double.isFinite(((Number) value).doubleValue())) {
            Number n = (Number) value;
            return n.doubleValue() == n.longValue() ? to.append(n.longValue()) : to.append(n);
        }
        if (value instanceof CharSequence || value instanceof Character) return quote(to, value.toString());
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (!value.getClass().isArray() || depth > MAX_DEPTH) {
            return quote(to.append("{\"type\":"), value.getClass().getSimpleName()).append('}');
        }
        to.append('[');
        for (int i = 0; i < Array.getLength(value); i++) {
            write(to.append(i > 0 ? "," : ""), Array.get(value, i), depth + 1);
        }
        return to.append(']');
    }

    private static StringBuilder quote(StringBuilder to, String text) {
        to.append('"');
        for (char c : text.toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') to.append(String.format("\\u%04x", (int) c));
            else to.append(c);
        }
        return to.append('"');
    }
}
