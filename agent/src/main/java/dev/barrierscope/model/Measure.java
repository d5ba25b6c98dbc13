package dev.barrierscope.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The quantities that are kept as histograms. The metric's name is {@code barrierscope_} and the lower-case name. */
public enum Measure {
    ALLOCATION_SIZE_BYTES(Basis.COUNTED, null, "Sizes that allocation bytecodes ask for"),
    TLAB_REFILL_SECONDS(Basis.OBSERVED, null, "Allocations that refilled the TLAB, with no GC pause inside"),
    TLAB_SIZE_BYTES(Basis.OBSERVED, null, "Sizes of the TLABs taken at probed sites"),
    OUTSIDE_TLAB_SECONDS(Basis.OBSERVED, null, "Allocations outside the TLAB, with no GC pause inside"),
    BARRIER_SLOW_PATH_SECONDS(Basis.OBSERVED, "path", "Barrier slow paths timed singly, with no GC pause inside"),
    PAUSED_EVENT_SECONDS(
            Basis.OBSERVED, "event", "Refills, outside-TLAB allocations and slow paths that a GC pause fell into"),
    GC_PAUSE_SECONDS(Basis.OBSERVED, "name", "Stop-the-world pauses of the collector"),
    GC_PHASE_SECONDS(Basis.OBSERVED, "phase", "Phases of the collector's pauses"),
    GC_CONCURRENT_SECONDS(Basis.OBSERVED, "phase", "Phases that the collector runs beside the application"),
    ALLOCATION_STALL_SECONDS(Basis.OBSERVED, null, "Waits of application threads for the collector to free memory");

    private final Basis basis;
    private final @Nullable String labelName;
    private final String help;

    Measure(Basis basis, @Nullable String labelName, String help) {
        this.basis = basis;
        this.labelName = labelName;
        this.help = help;
    }

    public Basis basis() {
        return basis;
    }

    /** The label that tells its histograms apart, if it has several. */
    public @Nullable String labelName() {
        return labelName;
    }

    public String help() {
        return help;
    }

    /** Recorded values per exported unit: times are recorded in nanoseconds, sizes in bytes. */
    public double scale() {
        return name().endsWith("_SECONDS") ? 1e9 : 1;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
