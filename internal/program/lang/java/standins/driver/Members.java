package lifecheck;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the student's methods, constructors and fields. Each call has its own, and so its own static fields. */
final class Members {
    /** Says what was sought in vain. */
    static final class Missing extends Exception {
        Missing(String message) {
            super(message);
        }
    }

    final Set<String> notes = new LinkedHashSet<>();
    /** The signs that the code wants a board of another type. */
    final Set<String> doubts = new LinkedHashSet<>();
    private final Values values;
    private final List<Member> functions = new ArrayList<>();
    private final Set<String> own = new LinkedHashSet<>(), course = new LinkedHashSet<>();
    /** Holds the objects that were made only so that a method which is not static could be called. */
    private final Map<Class<?>, Object> objects = new HashMap<>();
    private final Map<Driver.Node, Member> found = new HashMap<>();
    private final ClassLoader loader;

    Members(List<String> classes, Values values) throws Exception {
        this.values = values;
        List<URL> urls = new ArrayList<>();
        for (String path : System.getProperty("java.class.path").split(File.pathSeparator)) {
            urls.add(new File(path).toURI().toURL());
        }
        loader = new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
        for (String name : classes) (name.startsWith("*") ? course : own).add(name.replace("*", ""));
    }

    void forgetObjects() {
        objects.clear();
    }

    /** Returns the innermost line of the student's that an exception came through. */
    String place(Throwable e) {
        for (StackTraceElement at : e.getStackTrace()) {
            if (own.contains(at.getClassName())) return " (" + at.getFileName() + ":" + at.getLineNumber() + ")";
        }
        return "";
    }

    Object callFunction(Driver.Node e, List<Object> arguments) throws Exception {
        if (functions.isEmpty()) {
            for (String name : own) addFunctions(name);
            for (String name : course) addFunctions(name);
        }
        if (!found.containsKey(e)) found.put(e, find(functions, e, arguments));
        Executable f = (Executable) found.get(e);
        if (f instanceof Constructor) return construct((Constructor<?>) f, convert(f, arguments), e);
        Object self = Modifier.isStatic(f.getModifiers()) ? null : objectOf(f.getDeclaringClass(), f, e);
        return ((Method) f).invoke(self, convert(f, arguments));
    }

    private void addFunctions(String className) throws ClassNotFoundException {
        Class<?> type = Class.forName(className, false, loader);
        if (type.isLocalClass() || type.isAnonymousClass()) return;
        if (!Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
            Collections.addAll(functions, type.getDeclaredConstructors());
        }
        for (Method m : type.getDeclaredMethods()) {
            if (!Modifier.isAbstract(m.getModifiers())) functions.add(m);
        }
    }

    /** An editor's plug-in for LeetCode puts "class Solution" inside another class, and not as a static one. */
    private static boolean isInner(Executable f) {
        Class<?> type = f.getDeclaringClass();
        return f instanceof Constructor && type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** Returns the types that the student wrote, without an inner class's hidden one for its outer object. */
    private static Type[] parameters(Executable f) {
        Type[] types = f.getGenericParameterTypes();
        boolean hasOuter = isInner(f) && types.length == f.getParameterCount();
        return hasOuter ? Arrays.copyOfRange(types, 1, types.length) : types;
    }

    private Object construct(Constructor<?> make, Object[] arguments, Driver.Node e) throws Exception {
        List<Object> all = new ArrayList<>(Arrays.asList(arguments));
        if (isInner(make)) all.add(0, objectOf(make.getDeclaringClass().getDeclaringClass(), make, e));
        make.setAccessible(true);
        return make.newInstance(all.toArray());
    }

    /** Returns the object that a member which is not static needs. */
    private Object objectOf(Class<?> type, Executable member, Driver.Node e) throws Exception {
        if (objects.containsKey(type)) return objects.get(type);
        for (Constructor<?> make : type.getDeclaredConstructors()) {
            if (parameters(make).length > 0 || Modifier.isAbstract(type.getModifiers())) continue;
            objects.put(type, construct(make, new Object[0], e));
            return objects.get(type);
        }
        doubts.add(describe(member) + " needs an object of " + type.getSimpleName());
        throw new Missing("found no " + e.sought + "; the nearest is " + describe(member) + ", which is not static");
    }

    Object callMethod(Object self, Driver.Node e, List<Object> arguments) throws Exception {
        Method m = (Method) find(membersOf(self, true), e, arguments);
        return m.invoke(self, convert(m, arguments));
    }

    Field field(Object self, Driver.Node e) throws Missing {
        return (Field) find(membersOf(self, false), e, Collections.emptyList());
    }

    void assign(Object self, Driver.Node e, Object value) throws Exception {
        Field f = (Field) find(membersOf(self, false), e, Collections.singletonList(value));
        try {
            f.set(self, values.convert(value, f.getGenericType()));
        } catch (IllegalAccessException isFinal) {
            throw new Missing("found no " + e.sought + " to assign to; the nearest is final " + describe(f));
        }
    }

    private List<Member> membersOf(Object self, boolean methods) {
        List<Member> all = new ArrayList<>();
        for (Class<?> type = self.getClass(); type != null; type = type.getSuperclass()) {
            // Java's own classes are closed to reflection, but for what is public.
            boolean isOpen = type.getClassLoader() == loader;
            for (Member m : methods ? type.getDeclaredMethods() : type.getDeclaredFields()) {
                if (isOpen || Modifier.isPublic(m.getModifiers() & type.getModifiers())) all.add(m);
            }
        }
        return all;
    }

    private Object[] convert(Executable f, List<Object> arguments) throws Exception {
        Type[] types = parameters(f);
        Object[] converted = new Object[types.length];
        for (int i = 0; i < types.length; i++) converted[i] = values.convert(arguments.get(i), types[i]);
        return converted;
    }

    /** Returns the member that suits best: by its exact name, then by its class's rank, then by its types. */
    private Member find(List<Member> candidates, Driver.Node e, List<Object> arguments) throws Missing {
        Member best = null;
        int bestCost = Values.NO_FIT;
        for (Member m : candidates) {
            if (m.isSynthetic() || !fold(nameOf(m)).equals(fold(e.text))) continue;
            // The class GameOfLife is not the function gameOfLife.
            if (m instanceof Constructor && Character.isLowerCase(e.text.charAt(0)) && !nameOf(m).equals(e.text)) {
                continue;
            }
            boolean isExact = nameOf(m).equals(e.text);
            int cost = cost(m, arguments) + (isExact ? 0 : Values.NO_FIT / 2);
            boolean isRival = best == null || best.getDeclaringClass() == m.getDeclaringClass();
            if (cost < bestCost && (isRival || isExact && !nameOf(best).equals(e.text))) {
                best = m;
                bestCost = cost;
            }
        }
        if (best == null) {
            for (Member m : candidates) {
                if (fold(nameOf(m)).equals(fold(e.text)) && hasOwnBoard(m, e, arguments)) doubts.add(describe(m));
            }
            throw new Missing("found no " + e.sought + nearest(candidates, e.text));
        }
        if (!nameOf(best).equals(e.text)) notes.add("took " + nameOf(best) + " for " + e.text);
        ((java.lang.reflect.AccessibleObject) best).setAccessible(true);
        return best;
    }

    /** Tells whether a member that does not suit may keep its board in a type of its own, or in its object. */
    private static boolean hasOwnBoard(Member m, Driver.Node e, List<Object> arguments) {
        if (m instanceof Field) return Values.isForeign(((Field) m).getGenericType());
        Type[] types = parameters((Executable) m);
        for (Type type : types) {
            if (Values.isForeign(type)) return true;
        }
        boolean needsObject = m instanceof Method && !Modifier.isStatic(m.getModifiers()) && e.kind.equals("function");
        return needsObject && types.length < arguments.size() && m.getDeclaringClass().getDeclaredFields().length > 0;
    }

    private static int cost(Member m, List<Object> arguments) {
        if (m instanceof Field) {
            return arguments.isEmpty() ? 0 : Values.cost(arguments.get(0), ((Field) m).getGenericType());
        }
        Type[] types = parameters((Executable) m);
        if (types.length != arguments.size()) return Values.NO_FIT;
        int cost = 0;
        for (int i = 0; i < types.length; i++) cost += Values.cost(arguments.get(i), types[i]);
        return cost;
    }

    private String nearest(List<Member> candidates, String name) {
        String nearest = "";
        int least = Integer.MAX_VALUE;
        for (Member m : candidates) {
            boolean isOwn = own.contains(m.getDeclaringClass().getName()) && !m.isSynthetic();
            int distance = distance(fold(nameOf(m)), fold(name));
            if (!isOwn || nameOf(m).equals("main") || m instanceof Constructor && distance > 2) continue;
            // Reflection lists members in no fixed order.
            String text = "; the nearest is " + describe(m);
            if (distance < least || distance == least && text.compareTo(nearest) < 0) {
                nearest = text;
                least = distance;
            }
        }
        return nearest;
    }

    /** Counts the letters to add, drop or change. */
    private static int distance(String a, String b) {
        int[][] d = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                d[i][j] = i + j;
                if (i == 0 || j == 0) continue;
                int changing = d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                d[i][j] = Math.min(changing, 1 + Math.min(d[i - 1][j], d[i][j - 1]));
            }
        }
        return d[a.length()][b.length()];
    }

    private static String fold(String name) {
        return name.replace("_", "").toLowerCase();
    }

    private static String nameOf(Member m) {
        return m instanceof Constructor ? m.getDeclaringClass().getSimpleName() : m.getName();
    }

    private static String describe(Member m) {
        if (m instanceof Field) return describe(((Field) m).getGenericType()) + " " + m.getName();
        List<String> types = new ArrayList<>();
        for (Type type : parameters((Executable) m)) types.add(describe(type));
        String result = m instanceof Method ? describe(((Method) m).getGenericReturnType()) + " " : "";
        return result + nameOf(m) + "(" + String.join(", ", types) + ")";
    }

    private static String describe(Type type) {
        return type.getTypeName().replaceAll("\\w+[.$]", "");
    }
}
