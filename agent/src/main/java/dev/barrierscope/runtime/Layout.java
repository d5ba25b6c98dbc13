package dev.barrierscope.runtime;

/**
 * Offsets in the running JVM. The agent fills them in before it initializes the classes that copy them into constants.
 * A zero means that the agent could not find one.
 */
public final class Layout {
    /** A power of two, such that the ids of the running threads differ in their low bits. */
    public static int threadTableLength;

    public static long intArrayBase;
    public static int objectAlignment;
    public static int referenceArrayShape;

    /** Of the {@code Klass*} in a {@code Class} object. */
    public static long klass;

    public static long layoutHelper;

    // Relative to the JavaThread.
    public static long tlabStart;
    public static long tlabTop;
    public static long tlabEnd;
    public static long tlabWasteLimit;
    public static long tlabRefills;
    public static long tlabOutside;
    public static long allocatedBytes;

    /** The bytes at the end of each TLAB that are never handed out. */
    public static long tlabReserve;

    /** Whether an allocation that starts a collection gets a new TLAB afterwards, rather than memory outside one. */
    public static boolean refillsAfterCollecting;

    /** Whether the collector takes TLABs away from running threads. */
    public static boolean retiresConcurrently;

    /** The address of an int that changes at every pause. */
    public static long pauseCounter;

    private Layout() {}
}
