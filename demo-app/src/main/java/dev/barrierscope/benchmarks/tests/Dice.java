package dev.barrierscope.benchmarks.tests;

/** Repeatable random numbers that load no reference, so that a profile shows only the benchmark's own. */
final class Dice {
    private long state = 1;

    int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (((state >>> 32) * bound) >>> 32);
    }
}
