package dev.barrierscope.collect;

import org.jspecify.annotations.Nullable;

/**
 * Estimates how much of the program's allocation happened outside probed code. Counted bytes cannot tell, as the JIT
 * removes some. But the allocation that ends a TLAB is a fair sample of those that filled it, so each new TLAB is put down
 * to the code that took it.
 *
 * @param programBytes what the JVM really allocated, less the agent's
 * @param countedBytes what the probed bytecodes asked for
 * @param takenBytes new TLABs, and objects outside them, at probed sites
 * @param events how many of those there were
 * @param firstTlabBytes roughly, all that threads took with their first allocation, which is no fair sample
 */
record UnprobedShare(long programBytes, long countedBytes, long takenBytes, long events, long firstTlabBytes) {
    /** With fewer, the unused rest of the last TLABs would decide the share. */
    private static final int LEAST_EVENTS = 100;

    private static final double MOST_DOUBT = 0.1;
    private static final long MANY_BYTES = 64 << 20;

    @Nullable
    Double value() {
        boolean isEnough = events >= LEAST_EVENTS || programBytes > 10 * takenBytes + MANY_BYTES;
        if (programBytes <= 0 || !isEnough || isInDoubt()) {
            return null;
        }
        return Math.max(0, 1 - (double) Math.min(takenBytes, countedBytes) / programBytes);
    }

    /** Whether there is no value, though the program has allocated plenty. */
    boolean isHiddenByNewThreads() {
        return programBytes > MANY_BYTES && isInDoubt();
    }

    /** First TLABs cannot sway the share by more than their size, nor by more than probed code can have allocated. */
    private boolean isInDoubt() {
        return Math.min(firstTlabBytes, countedBytes) > MOST_DOUBT * programBytes;
    }
}
