package dev.barrierscope.compare;

/** What one run measures, in seconds, bytes or counts. */
enum Figure {
    WALL,
    /** The length of the agent's window, which leaves out the JVM's start and exit. */
    WINDOW,
    CPU,
    PEAK_RESIDENT,
    PAUSE_TOTAL,
    PAUSE_P50,
    PAUSE_P99,
    PAUSE_MAX,
    FULL_PAUSES,
    PAUSE_CPU,
    /** Present where PAUSE_CPU was not observed, and stands at one busy thread for the length of the pauses. */
    PAUSE_CPU_ESTIMATED,
    COLLECTOR_CPU,
    JIT_CPU,
    STALLS,
    STALL_TIME,
    ALLOCATED,
    PROMOTED,
    LIVE,
    JVMS,
    OTHER_CPU,
    STEAL,
    /** Other processes' CPU time and steal time, as a share of what the machine's processors had to give. */
    NOISE
}
