package dev.barrierscope.model;

/** The part of a site's {@link Site#weight} that its barrier leaves to the collector, in about nanoseconds. */
public final class CollectorWork {
    /** Only for a plain card table, which leaves it all to the pause. Under G1 the enqueues say what these cost. */
    public static final double OLD_TO_YOUNG = 20;

    private static final double CARD = 300;
    private static final double OTHER_SLOW_PATH = 20;

    private CollectorWork() {}

    /** For each time that the path is taken. */
    public static double of(BarrierPath path) {
        boolean isCard = path == BarrierPath.CARD_ENQUEUE || path == BarrierPath.CARD_BUFFER_FULL;
        return isCard ? CARD : path.isSlow() ? OTHER_SLOW_PATH : 0;
    }
}
