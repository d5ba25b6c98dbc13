package dev.barrierscope.runtime;

/**
 * A lane is the off-heap memory that one platform thread counts in, and that nobody else writes. These are the offsets
 * of the longs in its first page; counters follow in later pages.
 */
public final class Lane {
    /** Takes the increments of counters for which there is no room left. */
    public static final int OVERFLOW = 8;

    public static final int NUMBER = 16;
    static final int RANDOM = 24;

    static final int QUEUES_TIMINGS_LEFT = 56;
    static final int QUEUES_CLOCK = 64;
    static final int QUEUES_PAUSES = 72;

    static final int LOAD_COUNTDOWN = 80;
    static final int STORE_COUNTDOWN = 88;
    static final int SAMPLE_SITE = 96;
    static final int SAMPLE_CLOCK = 104;
    static final int SAMPLE_PAUSES = 112;

    /** For whoever classifies samples. */
    public static final int SAMPLE_STATE = 120;

    public static final int SCRATCH_PAUSES = 128;

    static final int TLAB_SITE = 136;
    static final int TLAB_SIZE = 144;
    static final int TLAB_START = 152;
    static final int TLAB_TOP = 160;
    static final int TLAB_ALLOCATED = 168;
    static final int TLAB_KEEPS = 176;
    static final int TLAB_REFILLS = 184;
    static final int TLAB_OUTSIDE = 192;
    static final int TLAB_PAUSES = 200;
    static final int TLAB_CLOCK = 208;
    static final int TLAB_FALSE_ALARMS = 216;
    static final int CLONE_COUNTED = 224;

    /** What the thread had allocated when its stack was last taken. */
    public static final int TRACED_AT_BYTES = 232;

    /** The histogram of array sizes takes the rest of the page. */
    public static final int SIZES = 512;

    private Lane() {}
}
