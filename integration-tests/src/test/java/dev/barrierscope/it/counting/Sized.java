package dev.barrierscope.it.counting;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.Supplier;

/** Prints what each allocation takes by the JVM's own counter. Each runs twice, and the second time is measured. */
final class Sized implements Cloneable {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static Object kept;

    Object reference;
    long wide;
    byte narrow;

    public static void main(String[] args) {
        Sized original = new Sized();
        String[] texts = new String[11];
        char[] letters = new char[13];
        measure("object", () -> new Object()); // @ object
        measure("fields", () -> new Sized()); // @ fields
        measure("empty", () -> new byte[0]); // @ empty
        measure("bytes", () -> new byte[5]); // @ bytes
        measure("longs", () -> new long[3]); // @ longs
        measure("references", () -> new Object[7]); // @ references
        measure("large", () -> new int[1_000_001]); // @ large
        measure("grid", () -> new short[3][5][7]); // @ grid
        measure("rows", () -> new int[3][4][]); // @ rows
        measure("array clone", () -> texts.clone()); // @ array clone
        measure("copy", () -> Arrays.copyOf(texts, 30)); // @ copy
        measure("range", () -> Arrays.copyOfRange(letters, 2, 9)); // @ range
        measure("object clone", original::copy);
    }

    private Object copy() {
        try {
            return clone(); // @ object clone
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private static void measure(String name, Supplier<Object> allocation) {
        kept = allocation.get();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        kept = allocation.get();
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        System.out.println(name + "=" + bytes);
    }
}
