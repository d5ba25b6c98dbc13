package dev.barrierscope.export;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Measure;
import java.util.stream.LongStream;

/**
 * How many series a measure's histograms may take. The layouts of all measures are sized to keep a scrape under 1,000.
 *
 * @param bounds the buckets' upper bounds, in nanoseconds or bytes
 * @param places how many values of the measure's label get a histogram of their own
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Layout(long[] bounds, int places) {
    private static final long MICROSECOND = 1_000;
    private static final long SECOND = 1_000_000_000;

    static Layout of(Measure measure, Collector collector) {
        // These have many kinds of pause and of concurrent phase, but their pauses have few phases.
        boolean concurrent = collector == Collector.ZGC || collector == Collector.SHENANDOAH;
        return switch (measure) {
            case ALLOCATION_SIZE_BYTES -> new Layout(doubling(16, 64 << 20), 1);
            case TLAB_SIZE_BYTES -> new Layout(doubling(2 << 10, 256 << 20), 1);
            case TLAB_REFILL_SECONDS, OUTSIDE_TLAB_SECONDS -> new Layout(decades(20, SECOND, 1, 2, 5), 1);
            case BARRIER_SLOW_PATH_SECONDS -> new Layout(decades(20, SECOND, 1, 2, 5), 2);
            case PAUSED_EVENT_SECONDS -> new Layout(decades(100 * MICROSECOND, 10 * SECOND, 1), 4);
            case GC_PAUSE_SECONDS -> new Layout(decades(10 * MICROSECOND, 10 * SECOND, 1, 2, 5), concurrent ? 12 : 8);
            case GC_PHASE_SECONDS ->
                concurrent
                        ? new Layout(decades(10 * MICROSECOND, SECOND, 1), 6)
                        : new Layout(decades(10 * MICROSECOND, 3 * SECOND, 1, 3), 13);
            case GC_CONCURRENT_SECONDS ->
                new Layout(decades(1_000 * MICROSECOND, 10 * SECOND, 1), concurrent ? 24 : 12);
            case ALLOCATION_STALL_SECONDS -> new Layout(decades(100 * MICROSECOND, 10 * SECOND, 1, 2, 5), 1);
        };
    }

    private static long[] doubling(long first, long last) {
        return LongStream.iterate(first, bound -> bound <= last, bound -> 2 * bound)
                .toArray();
    }

    /** Each step times each power of ten, such as 20, 50, 100, 200. */
    private static long[] decades(long first, long last, long... steps) {
        return LongStream.iterate(1, power -> power <= last, power -> 10 * power)
                .flatMap(power -> LongStream.of(steps).map(step -> step * power))
                .filter(bound -> bound >= first && bound <= last)
                .toArray();
    }
}
