package dev.barrierscope.benchmarks.tests;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Allocates beside many roots of one kind, which pauses or concurrent phases have to visit. */
@State(Scope.Benchmark)
public class Roots {
    @Param("strings")
    public String kind = "";

    @Param("1000")
    public int roots;

    private String[] interned = {};
    private @Nullable DeepStack stack;

    @Setup
    public void build() {
        switch (kind) {
            case "strings" -> {
                interned = new String[roots];
                Arrays.setAll(interned, i -> ("root " + i).intern());
            }
            case "synchronizers" -> stack = new DeepStack(roots, true);
            case "locals" -> stack = new DeepStack(roots, false);
            default -> throw new IllegalArgumentException("unknown kind " + kind);
        }
        System.gc();
    }

    @Benchmark
    public Object allocate() {
        return new Object();
    }

    @TearDown
    public void release() {
        if (stack != null) {
            stack.release();
        }
    }
}
