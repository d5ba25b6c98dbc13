package dev.barrierscope.options;

/** How much is found out about barrier paths. */
public enum PathMode {
    OFF,
    OBSERVED,
    SAMPLED
}
