package dev.barrierscope.model;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One histogram, in nanoseconds or bytes. Nobody changes it after it was handed out.
 *
 * @param label the value of the measure's label
 * @param sum the exact sum of the values, which the histogram rounds
 */
public record Series(Measure measure, @Nullable String label, Histogram histogram, long sum) {}
