package dev.barrierscope.benchmarks.tests;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Passes over a pool again and again. An operation visits one object, which survives or is replaced. */
@State(Scope.Thread)
public class Sieve {
    private static final int POOL = 1 << 20;

    /** The chance, in percent, of surviving one pass. */
    @Param("50")
    public int survival;

    private final Object[] pool = new Object[POOL];
    private final Dice dice = new Dice();
    private int next;

    @Setup
    public void fill() {
        Arrays.setAll(pool, i -> new Object());
    }

    @Benchmark
    public void object() {
        if (dice.below(100) >= survival) {
            pool[next] = new Object();
        }
        next = (next + 1) & (POOL - 1);
    }
}
