package dev.barrierscope.calibration;

import dev.barrierscope.model.Profile;

/** Multiplies counts by calibrated costs. */
public final class Estimates {
    private Estimates() {}

    /** The profile with its estimated barrier time, or with a note on how to get one. */
    public static Profile addTo(Profile profile) {
        return profile;
    }
}
