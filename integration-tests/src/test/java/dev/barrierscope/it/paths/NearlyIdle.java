package dev.barrierscope.it.paths;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Allocates one object between pauses, and so refills each time. Prints the thread's real bytes for each. */
final class NearlyIdle {
    private static final int PAUSES = 150;

    static volatile Object kept;

    private NearlyIdle() {}

    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < PAUSES; i++) {
            System.gc();
            kept = new Object();
        }
        System.out.println((threads.getCurrentThreadAllocatedBytes() - before) / PAUSES);
    }
}
