package dev.barrierscope.export;

import dev.barrierscope.model.Basis;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The counters and gauges. A metric's name is {@code barrierscope_} and the lower-case name; counters end in total. */
enum Metric {
    ACCESSES_TOTAL(Basis.COUNTED, "Field and array accesses executed"),
    ALLOCATIONS_TOTAL(Basis.COUNTED, "Allocation bytecodes executed; the JIT removes some of these allocations"),
    TLAB_REFILLS_TOTAL(Basis.OBSERVED, "TLAB refills at probed sites"),
    OUTSIDE_TLAB_ALLOCATIONS_TOTAL(Basis.OBSERVED, "Allocations outside the TLAB at probed sites"),
    UNPROBED_ALLOCATION_RATIO(Basis.ESTIMATED, "Share of the JVM's allocation so far outside probed code"),
    CLOCK_READ_SECONDS(Basis.OBSERVED, "What reading the clock adds to each timed event"),

    BARRIER_PATHS_TOTAL(null, "Barrier branches taken; the basis label says how each was obtained"),
    BARRIER_PATHS_ERROR(Basis.SAMPLED, "Half the width of the 95% confidence interval of a path's total"),
    OLD_TO_YOUNG_STORES_TOTAL(Basis.SAMPLED, "Stores of a young object into an old one"),
    SAME_VALUE_STORES_TOTAL(Basis.SAMPLED, "Stores of the reference that was already there"),

    SITE_EXECUTIONS_TOTAL(Basis.COUNTED, "Executions of a currently hot site; for arraycopy, references copied"),
    SITE_ALLOCATION_BYTES_TOTAL(Basis.COUNTED, "Bytes that a currently hot site asked for"),
    SITE_TLAB_REFILLS_TOTAL(Basis.OBSERVED, "TLAB refills at a currently hot site"),
    SITE_OUTSIDE_TLAB_ALLOCATIONS_TOTAL(Basis.OBSERVED, "Allocations outside the TLAB at a currently hot site"),
    SITE_SLOW_PATHS_TOTAL(null, "Barrier slow paths at a currently hot site; the basis label says how obtained"),

    GC_PAUSES_TOTAL(Basis.OBSERVED, "Stop-the-world pauses of the collector"),
    GC_PAUSED_SECONDS_TOTAL(Basis.OBSERVED, "Time in stop-the-world pauses of the collector"),
    GC_MISSING_PAUSES(Basis.OBSERVED, "Pauses in the totals that the pause and phase histograms lack"),
    GC_CONCURRENT_WORK_SECONDS_TOTAL(Basis.OBSERVED, "Elapsed time of the collector's concurrent phases"),
    ALLOCATION_STALLS_TOTAL(Basis.OBSERVED, "Waits of application threads for the collector to free memory"),
    ALLOCATION_STALLED_SECONDS_TOTAL(Basis.OBSERVED, "Time that application threads waited for memory"),
    GC_SURVIVED_BYTES_TOTAL(Basis.OBSERVED, "Bytes that young collections kept in the young generation"),
    GC_PROMOTED_BYTES_TOTAL(Basis.OBSERVED, "Bytes that young collections moved to the old generation"),
    GC_CPU_SECONDS_TOTAL(Basis.OBSERVED, "CPU time of the collector's threads, in pauses and beside them"),
    GC_PAUSE_CPU_SECONDS_TOTAL(Basis.OBSERVED, "The part of the collector's CPU time inside pauses"),
    GC_REFINEMENT_CPU_SECONDS_TOTAL(Basis.OBSERVED, "The part of the collector's CPU time in G1's refinement threads"),
    JIT_CPU_SECONDS_TOTAL(Basis.OBSERVED, "CPU time of the compiler threads"),
    PROCESS_CPU_SECONDS_TOTAL(Basis.OBSERVED, "CPU time of the whole process"),

    HEAP_USED_BYTES(Basis.OBSERVED, "Heap in use, garbage included"),
    HEAP_COMMITTED_BYTES(Basis.OBSERVED, "Heap committed"),
    HEAP_MAX_BYTES(Basis.OBSERVED, "The heap's limit"),
    HEAP_PEAK_LIVE_BYTES(Basis.OBSERVED, "The most that the heap has held after a collection"),
    JVM_ALLOCATED_BYTES_TOTAL(Basis.OBSERVED, "Bytes that the whole JVM really allocated"),
    JVM_TLAB_REFILLS_TOTAL(Basis.OBSERVED, "TLAB refills of the whole JVM"),
    JVM_OUTSIDE_TLAB_ALLOCATIONS_TOTAL(
            Basis.OBSERVED, "Allocations outside the TLAB in the whole JVM, as far as HotSpot counts them"),
    JVM_TLAB_WASTE_BYTES_TOTAL(Basis.OBSERVED, "Bytes left unused in the whole JVM's retired TLABs"),
    JVM_TLAB_MEAN_SIZE_BYTES(Basis.ESTIMATED, "Mean size of the whole JVM's TLABs so far"),

    JVM_INFO(null, "Always 1; the labels give the JVM's version and the agent's settings"),
    REWRITTEN_CLASSES(Basis.COUNTED, "Classes that the agent has rewritten"),
    SKIPPED_METHODS(Basis.COUNTED, "Methods left as they were, and so not counted; profile.json lists them"),
    LIMITS_PASSED(Basis.COUNTED, "How many of the agent's limits this program has passed"),
    LIMIT_PASSED(null, "1 for each of the agent's limits that this program has passed");

    private final String help;

    Metric(@Nullable Basis basis, String help) {
        this.help = help(basis, help);
    }

    static String help(@Nullable Basis basis, String text) {
        return basis == null ? text : text + " (" + basis + ")";
    }

    String help() {
        return help;
    }

    boolean isCounter() {
        return name().endsWith("_TOTAL");
    }

    /** The name in Prometheus. */
    @Override
    public String toString() {
        return "barrierscope_" + name().toLowerCase(Locale.ROOT);
    }
}
