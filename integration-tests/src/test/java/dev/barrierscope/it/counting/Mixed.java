package dev.barrierscope.it.counting;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Random;

/**
 * Usage: THREADS ROUNDS PERCENT probed|unprobed. Threads take turns, begin with one allocation of the named kind, and
 * then make so many percent of theirs outside probed code. Prints that share of the bytes, by the threads' own counters.
 */
final class Mixed {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static volatile Object kept;
    static long probed;
    static long unprobed;

    public static void main(String[] args) throws InterruptedException {
        Random random = new Random(1);
        for (int left = Integer.parseInt(args[0]); left > 0; left--) {
            Thread thread = new Thread(() -> {
                allocate(args[3].equals("unprobed"));
                for (int round = Integer.parseInt(args[1]); round > 0; round--) {
                    allocate(random.nextInt(100) < Integer.parseInt(args[2]));
                }
            });
            thread.start();
            thread.join();
        }
        System.out.println((double) unprobed / (probed + unprobed));
    }

    private static void allocate(boolean outside) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        kept = outside ? "x".repeat(1000) : new byte[1000];
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        unprobed += outside ? bytes : 0;
        probed += outside ? 0 : bytes;
    }
}
