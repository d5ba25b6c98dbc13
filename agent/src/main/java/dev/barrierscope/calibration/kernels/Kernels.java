package dev.barrierscope.calibration.kernels;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** One benchmark for each barrier path, named as the path is. An operation is one reference access. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Loops.ACCESSES)
@Fork(
        jvmArgsPrepend = {
            // Releases differ in which of these flags they have.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+UnlockExperimentalVMOptions",
            // Compile each loop as it is written, with and without barriers.
            "-XX:LoopUnrollLimit=0",
            "-XX:LoopMaxUnroll=1",
            "-XX:-LoopUnswitching",
            "-XX:-UseSuperWord",
            "-XX:-OptimizeFill",
            // Refinement is the collector's work, and would clean cards at times of its own choosing.
            "-XX:-G1UseConcRefinement",
            "-XX:G1ConcRefinementThreads=0",
            "-XX:-G1UseAdaptiveConcRefinement",
            "-XX:G1ConcRefinementGreenZone=100000",
            // For MarkingPhase.
            "-XX:+WhiteBoxAPI",
            "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
            "-XX:-PrintWarnings"
        })
public class Kernels {
    @Benchmark
    public void satb_inactive(Heaps.Young heap) {
        Loops.clear(heap.slots);
    }

    @Benchmark
    public void satb_null(Heaps.Marking heap) {
        Loops.clear(heap.slots);
    }

    @Benchmark
    public void satb_enqueue(Heaps.Marking heap) {
        Loops.fill(heap.slots, heap.slots);
    }

    @Benchmark
    @Fork(jvmArgsAppend = {"-XX:G1SATBBufferSize=1", "-XX:ShenandoahSATBBufferSize=1"})
    public void satb_buffer_full(Heaps.Marking heap) {
        Loops.fill(heap.slots, heap.slots);
    }

    @Benchmark
    public void card_same_region(Heaps.Young heap) {
        Loops.fill(heap.slots, heap.slots);
    }

    @Benchmark
    public void card_null(Heaps.Young heap) {
        Loops.fill(heap.slots, heap.nothing);
    }

    @Benchmark
    public void card_young(Heaps.Young heap) {
        Loops.fill(heap.slots, heap.old);
    }

    @Benchmark
    public void card_dirty(Heaps.Old heap) {
        Loops.fill(heap.slots, heap.young);
    }

    @Benchmark
    public void card_enqueue(Heaps.CleanCards heap) {
        Loops.fillOnePerCard(heap.slots, heap.young);
    }

    @Benchmark
    @Fork(jvmArgsAppend = "-XX:G1UpdateBufferSize=1")
    public void card_buffer_full(Heaps.CleanCards heap) {
        Loops.fillOnePerCard(heap.slots, heap.young);
    }

    @Benchmark
    public void card_mark(Heaps.Young heap) {
        Loops.fill(heap.slots, heap.old);
    }

    @Benchmark
    public int load_fast(Heaps.Cells heap) {
        return Loops.sum(heap.cells);
    }

    @Benchmark
    public int load_slow(Heaps.Stale heap) {
        return Loops.sum(heap.cells);
    }

    @Benchmark
    public void store_fast(Heaps.Young heap) {
        Loops.fill(heap.slots, heap.old);
    }

    @Benchmark
    public void store_slow(Heaps.Stale heap) {
        Loops.fill(heap.slots, heap.slots);
    }
}
