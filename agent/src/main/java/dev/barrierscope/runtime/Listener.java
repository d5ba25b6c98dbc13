package dev.barrierscope.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The agent's side of the probes' slow paths. It is called on application threads, with counting muted, and must not
 * block. The lane is the calling thread's own.
 */
public interface Listener {
    /** The class that a {@code new} in an old class file is about to instantiate, or null. */
    @Nullable
    Class<?> classOf(int site);

    /** One of the events of {@link Timings} has happened. */
    void slowEvent(long lane, int event);

    void sampleLoad(long lane, @Nullable Object handle, @Nullable Object holder, long position, int site);

    /** Returns whether it wants {@link #afterStore} to be called. */
    boolean sampleStore(
            long lane,
            @Nullable Object handle,
            @Nullable Object holder,
            long position,
            @Nullable Object value,
            int site);

    void afterStore(long lane, int site, long nanos, long pausesBefore);
}
