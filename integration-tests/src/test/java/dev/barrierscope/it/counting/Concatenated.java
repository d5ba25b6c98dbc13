package dev.barrierscope.it.counting;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Prints the bytes that one concatenation allocates once it is compiled. */
final class Concatenated {
    static final int ROUNDS = 30;
    static final int EACH = 20_000;

    static volatile String kept;

    String name = "item";

    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Concatenated shop = new Concatenated();
        long bytes = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < EACH; i++) {
                kept = shop.label(i);
            }
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        System.out.println(Math.round((double) bytes / EACH));
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // What a + b is in class files for Java 8.
    private String label(int i) {
        return new StringBuilder().append(i % 10).append(name).toString(); // @ chain
    }
}
