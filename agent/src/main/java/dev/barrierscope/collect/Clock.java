package dev.barrierscope.collect;

/** The control for everything that is timed singly. */
final class Clock {
    /** Enough for the JIT to compile the loop, as it does the probes; the interpreter's calls take twice as long. */
    private static final int ROUNDS = 400;

    private static final int READS = 32;

    private static double leastSeconds = Double.MAX_VALUE;

    private Clock() {}

    /** What a timed event would read if it took no time: the least cost of one reading of the clock seen so far. */
    static double costSeconds() {
        for (int round = 0; round < ROUNDS; round++) {
            leastSeconds = Math.min(leastSeconds, timeReads() / 1e9 / READS);
        }
        return leastSeconds;
    }

    private static long timeReads() {
        long start = System.nanoTime();
        long end = start;
        for (int i = 0; i < READS; i++) {
            end = Math.max(end, System.nanoTime());
        }
        return end - start;
    }
}
