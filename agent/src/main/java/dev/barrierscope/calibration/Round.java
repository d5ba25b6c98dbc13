package dev.barrierscope.calibration;

import dev.barrierscope.model.BarrierPath;
import java.util.Map;
import java.util.Objects;

/**
 * One timing of each kernel under a collector, and of the same loops under Epsilon, which has no barriers.
 *
 * @param with seconds for an access, by kernel
 */
record Round(Map<BarrierPath, Double> with, Map<BarrierPath, Double> without) {
    /** The kernel that runs the same loop as this path's and needs nothing of the collector. */
    static BarrierPath sameLoop(BarrierPath path) {
        return switch (path) {
            case SATB_INACTIVE, SATB_NULL -> BarrierPath.SATB_INACTIVE;
            case CARD_ENQUEUE, CARD_BUFFER_FULL -> BarrierPath.CARD_ENQUEUE;
            case LOAD_FAST, LOAD_SLOW -> BarrierPath.LOAD_FAST;
            default -> BarrierPath.CARD_MARK;
        };
    }

    /** Never negative: a path that the processor hides completely costs nothing. */
    double cost(BarrierPath path) {
        double extra = Objects.requireNonNull(with.get(path)) - Objects.requireNonNull(without.get(sameLoop(path)));
        return Math.max(0, extra - otherBarrier(path));
    }

    /** Where a store passes two barriers, a kernel for one of them takes a known path of the other. */
    private double otherBarrier(BarrierPath path) {
        return switch (path) {
            case SATB_ENQUEUE, SATB_BUFFER_FULL ->
                costIfPresent(BarrierPath.CARD_SAME_REGION) + costIfPresent(BarrierPath.CARD_MARK);
            case CARD_SAME_REGION, CARD_NULL, CARD_YOUNG, CARD_DIRTY, CARD_ENQUEUE, CARD_BUFFER_FULL, CARD_MARK ->
                costIfPresent(BarrierPath.SATB_INACTIVE);
            default -> 0;
        };
    }

    private double costIfPresent(BarrierPath path) {
        return with.containsKey(path) ? cost(path) : 0;
    }
}
