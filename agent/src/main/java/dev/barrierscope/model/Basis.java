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

    private final String shown = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return shown;
    }
}
