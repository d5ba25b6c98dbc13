package dev.barrierscope.runtime;

import dev.barrierscope.stub.annotation.ForceInline;

/**
 * Histograms made of counters, so that recording needs no lock, and no buffer that could overflow. Each takes the first
 * {@link #IDS} ids from its number times that: the sum, then the buckets.
 */
public final class Timings {
    // The timed events, which are also their histograms' numbers.
    public static final int REFILL = 0;
    public static final int OUTSIDE_TLAB = 1;
    public static final int SATB_BUFFER_FULL = 2;
    public static final int CARD_BUFFER_FULL = 3;
    public static final int LOAD_SLOW = 4;
    public static final int STORE_SLOW = 5;
    public static final int EVENTS = 6;

    /** Added to an event for the histogram of those that a pause fell into. */
    public static final int PAUSED = EVENTS;

    public static final int TLAB_SIZE = 2 * EVENTS;
    public static final int HISTOGRAMS = TLAB_SIZE + 1;

    /** Each power of two has 32 buckets. */
    public static final int PRECISION_BITS = 5;

    public static final long LARGEST = 1L << 40;
    public static final int IDS = 2 + bucket(LARGEST, PRECISION_BITS);

    // Plain counters, which follow the histograms.
    public static final int OUTSIDE_TLAB_BYTES = HISTOGRAMS * IDS;
    public static final int AGENT_BYTES = OUTSIDE_TLAB_BYTES + 1;

    static final int REHEARSED_SITE = AGENT_BYTES + 1;
    public static final int FIRST_SITE_ID = REHEARSED_SITE + Queues.IDS;

    private static final long PAUSE_COUNTER = Layout.pauseCounter;

    private Timings() {}

    /** A number that changes at every pause. */
    @ForceInline
    public static int pauses() {
        return PAUSE_COUNTER == 0 ? 0 : Lanes.UNSAFE.getIntVolatile(null, PAUSE_COUNTER);
    }

    /** Records an event that took so long, and that began when {@link #pauses} had the given value. */
    public static void time(long lane, int event, long nanos, long pausesBefore) {
        record(lane, pauses() == pausesBefore ? event : PAUSED + event, nanos);
    }

    static void record(long lane, int histogram, long value) {
        long bounded = value < 1 ? 1 : value > LARGEST ? LARGEST : value;
        Counters.add(lane, histogram * IDS, bounded);
        Counters.add(lane, histogram * IDS + 1 + bucket(bounded, PRECISION_BITS), 1);
    }

    /** The log-linear bucket of a positive value. A power of two ends a bucket, as Prometheus's bounds do. */
    @ForceInline
    public static int bucket(long value, int bits) {
        int shift = 63 - bits - Long.numberOfLeadingZeros((value - 1) | (1L << bits));
        return (shift << bits) + (int) ((value - 1) >>> shift);
    }

    /** The largest value in a bucket. */
    public static long upperBound(int bucket, int bits) {
        int shift = bucket < 2 << bits ? 0 : (bucket >>> bits) - 1;
        return (long) (bucket - (shift << bits) + 1) << shift;
    }
}
