package dev.barrierscope.it.counting;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The source of a random class with branches, loops, switches and handlers, with at most one site on a line. Its naive
 * twin has the same lines, and counts each site as it reaches it.
 */
final class RandomProgram {
    private static final int METHODS = 40;

    /** For each line with a site, the lines before it in its straight run that may raise a null or bounds exception. */
    final Map<Integer, List<Integer>> faultsBefore = new HashMap<>();

    private final Random random;
    private final boolean withFaults;
    private final List<String> plain = new ArrayList<>();
    private final List<String> naive = new ArrayList<>();
    private List<Integer> faults = new ArrayList<>();
    private int names;

    RandomProgram(long seed, boolean withFaults) {
        this.random = new Random(seed);
        this.withFaults = withFaults;
        line("public class Subject { Object a, b; static Object s; Subject peer; int n;");
        for (int method = 0; method < METHODS; method++) {
            line("void m" + method + "(int x, Subject other, Object[] cells) { Object t = null;");
            endRun();
            block(method, 3, false);
            line("}");
        }
        line(
                "void tick() { n++; } Object get() { return null; } static void fail(int x) { if (x % 3 == 0) throw Driver.refusal(); }");
        line("}");
    }

    String source(boolean countsItself) {
        return String.join("\n", countsItself ? naive : plain);
    }

    /** Calls every method with many arguments, and prints each line's hits and faults. */
    String driver() {
        return """
                public class Driver {
                    static final long[] HITS = new long[%d], FAULTS = new long[HITS.length];
                    static RuntimeException refusal() { return new IllegalStateException(); }
                    static boolean hit(int line, boolean faults) { HITS[line]++; if (faults) FAULTS[line]++; return true; }
                    public static void main(String[] args) throws Exception {
                        java.util.Random random = new java.util.Random(7);
                        Subject subject = new Subject();
                        for (int m = 0; m < %d; m++) {
                            var method = Subject.class.getDeclaredMethod("m" + m, int.class, Subject.class, Object[].class);
                            for (int i = 0; i < 400; i++) {
                                boolean bad = %b && random.nextInt(4) == 0;
                                try {
                                    method.invoke(subject, random.nextInt(1000), bad ? null : subject, new Object[bad ? 0 : 2]);
                                } catch (java.lang.reflect.InvocationTargetException expected) {
                                }
                            }
                        }
                        for (int line = 0; line < HITS.length; line++) System.out.println(HITS[line] + " " + FAULTS[line]);
                    }
                }
                """.formatted(plain.size() + 1, METHODS, withFaults);
    }

    private void block(int method, int depth, boolean inLoop) {
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            if (depth == 0 || random.nextInt(5) < 2) {
                simple(method, inLoop);
            } else {
                compound(method, depth - 1, inLoop);
            }
        }
    }

    private void simple(int method, boolean inLoop) {
        switch (random.nextInt(16)) {
            case 0, 1, 2 -> site("t = a;", "false");
            case 3, 4 -> site("b = t;", "false");
            case 5 -> site("a = x % 2 == 0 ? null : this;", null);
            case 6 -> site("t = other.b;", "other == null");
            case 7 -> site("cells[1] = t;", "cells.length == 0");
            case 8 -> site("s = t;", "false");
            case 9 -> site("t = new Object();", "false");
            case 10 -> line("x = x * 31 + 7 & 1023;");
            case 11 -> line(random.nextBoolean() ? "tick();" : "t = get();");
            case 12 -> jump("fail(x);");
            case 13 ->
                jump(method < 3 ? "fail(x + 1);" : "if (x % 4 == 0) m" + random.nextInt(3) + "(x / 2, other, cells);");
            case 14 ->
                jump("if (x % 7 == " + random.nextInt(7) + ") "
                        + (random.nextBoolean() ? "return;" : "throw Driver.refusal();"));
            default -> jump(inLoop ? "if (x % 3 == 1) " + (random.nextBoolean() ? "break;" : "continue;") : "x++;");
        }
    }

    private void compound(int method, int depth, boolean inLoop) {
        String name = "v" + names++;
        switch (random.nextInt(9)) {
            case 0, 1, 2 -> {
                condition();
                block(method, depth, inLoop);
                if (random.nextBoolean()) {
                    jump("} else {");
                    block(method, depth, inLoop);
                }
                jump("}");
            }
            case 3 -> {
                jump("for (int " + name + " = x % 4; " + name + " > 0; " + name + "--) { x += " + name + ";");
                block(method, depth, true);
                jump("}");
            }
            case 4 -> {
                jump("int " + name + " = x % 3; do { x++;");
                block(method, depth, true);
                jump("} while (" + name + "-- > 0);");
            }
            case 5 -> {
                int spread = random.nextBoolean() ? 1 : 100; // A table switch or a lookup switch.
                line("switch (x % 4 * " + spread + ") {");
                for (int label = 0; label < 3; label++) {
                    jump((label == 2 && random.nextBoolean() ? "default" : "case " + label * spread) + ":");
                    block(method, depth, inLoop);
                    line(random.nextBoolean() ? "break;" : "");
                }
                jump("}");
            }
            case 6 -> {
                line("try {");
                block(method, depth, inLoop);
                List<Integer> atEndOfTry = faults;
                jump("} catch (" + (random.nextBoolean() ? "RuntimeException " : "IllegalStateException ") + name
                        + ") {");
                block(method, depth, inLoop);
                line("}");
                faults.addAll(atEndOfTry); // The compiler may drop a handler that has nothing to cover.
            }
            case 7 -> {
                line("do {"); // javac puts a frame here, though nothing jumps back.
                block(method, depth, true);
                line("} while (false);");
            }
            default -> {
                line("synchronized (this) {");
                block(method, depth, inLoop);
                line("}");
            }
        }
    }

    private void condition() {
        int line = plain.size() + 1;
        String test = random.nextBoolean() ? "a == null" : "b != null";
        switch (random.nextInt(5)) {
            case 0 -> jump("if (x % 3 == " + random.nextInt(3) + ") {");
            case 3 -> jump("if (other != null) {");
            case 1 -> add("if (" + test + ") {", "if (Driver.hit(" + line + ", false) && " + test + ") {");
            case 2 ->
                add(
                        "if (x % 2 == 0 && " + test + ") {",
                        "if (x % 2 == 0 && Driver.hit(" + line + ", false) && " + test + ") {");
            default ->
                add(
                        "if (" + test + " || x > 700) {",
                        "if (Driver.hit(" + line + ", false) && " + test + " || x > 700) {");
        }
        endRun();
    }

    /** The second argument says when the site faults, or is null if the statement branches before its site. */
    private void site(String statement, String faultsWhen) {
        int line = plain.size() + 1;
        if (faultsWhen == null) {
            endRun();
        }
        add(statement, "Driver.hit(" + line + ", " + (faultsWhen == null ? "false" : faultsWhen) + "); " + statement);
        faults.add(line);
    }

    private void add(String plainLine, String naiveLine) {
        faultsBefore.put(plain.size() + 1, List.copyOf(faults));
        plain.add(plainLine);
        naive.add(naiveLine);
    }

    private void jump(String text) {
        line(text);
        if (!text.equals("x++;")) {
            endRun();
        }
    }

    private void line(String text) {
        plain.add(text);
        naive.add(text);
    }

    private void endRun() {
        faults = new ArrayList<>();
    }
}
