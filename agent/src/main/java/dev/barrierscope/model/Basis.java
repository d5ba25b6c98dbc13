package dev.barrierscope.model;

import java.util.Locale;

/** How a figure was obtained. */
public enum Basis {
    /** An exact count of bytecodes executed. */
    COUNTED,
    /** Read from the JVM's own state or log. */
    OBSERVED,
    /** Scaled up from a random sample. */
    SAMPLED,
    /** Computed from other figures and a calibration. */
    ESTIMATED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
