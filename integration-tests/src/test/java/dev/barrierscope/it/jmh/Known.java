package dev.barrierscope.it.jmh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Benchmarks whose counts per operation are known. */
@State(Scope.Thread)
public class Known {
    @Param("a,b")
    public String text;

    Object field;
    final List<Object> list = new ArrayList<>(List.of(1));

    /** Work that must not be counted. */
    @Setup(Level.Iteration)
    public void setUp() {
        Map<Integer, Object> map = new HashMap<>();
        for (int i = 0; i < 1000; i++) {
            map.put(i, new Object());
        }
        field = map;
    }

    @Benchmark
    public void empty() {}

    @Benchmark
    public void oneStore() {
        field = this;
    }

    @Benchmark
    public void storeInsideTheJdk() {
        list.set(0, this);
    }

    @Benchmark
    public Object garbage() {
        return new long[126];
    }
}
