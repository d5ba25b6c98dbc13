package dev.barrierscope.benchmarks.tests;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Allocates and drops at full speed. JMH consumes what a benchmark returns, so the JIT cannot remove it. */
@State(Scope.Thread)
public class Alloc {
    @Param("100")
    public int length;

    @Benchmark
    public Object object() {
        return new Object();
    }

    @Benchmark
    public int[] intarray() {
        return new int[length];
    }

    @Benchmark
    public Object[] refarray() {
        return new Object[length];
    }
}
