package dev.barrierscope.gc;

/** The quantities that only grow, so that a window's share is the difference between two {@link Reading}s. */
enum Figure {
    PAUSES,
    PAUSE_NANOS,
    PHASE_LOGGING_NANOS,
    CONCURRENT_NANOS,
    STALLS,
    STALL_NANOS,
    ALLOCATED_BYTES,
    SURVIVED_BYTES,
    PROMOTED_BYTES,
    PROCESS_CPU_NANOS,
    COLLECTOR_CPU_NANOS,
    PAUSE_CPU_NANOS,
    REFINEMENT_CPU_NANOS,
    JIT_CPU_NANOS,
    TLAB_REFILLS,
    OUTSIDE_TLAB,
    TLAB_WASTE_BYTES,
    /** The refills for which a size was estimated, and the sum of those sizes. */
    SIZED_TLABS,
    SIZED_TLAB_BYTES
}
