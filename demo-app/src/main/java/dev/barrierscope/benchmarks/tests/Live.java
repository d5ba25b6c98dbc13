package dev.barrierscope.benchmarks.tests;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Works beside, or on, a structure that has reached the old generation. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class Live {
    @Param("array")
    public String shape;

    @Param("100000")
    public int elements;

    private Structure structure;

    @Setup
    public void build() {
        structure = Structure.of(shape, elements);
        System.gc();
    }

    @Benchmark
    public Object retain() {
        return new Object();
    }

    @Benchmark
    public void fragger() {
        structure.replaceOne();
    }

    @TearDown
    public void check() {
        if (structure.size() != elements) {
            throw new IllegalStateException(structure.size() + " elements are live, not " + elements);
        }
    }
}
