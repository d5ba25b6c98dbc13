package dev.barrierscope.model;

/**
 * The whole program's time in barriers, summed over threads: counts multiplied by calibrated costs.
 *
 * @param lowSeconds with {@code highSeconds}, the range in which the true time is expected
 * @param accuracy a sentence on how far such estimates were from measurements, to be shown beside the figure
 */
public record BarrierTime(Basis basis, double lowSeconds, double highSeconds, String accuracy) {}
