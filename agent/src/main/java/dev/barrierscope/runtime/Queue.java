package dev.barrierscope.runtime;

import dev.barrierscope.stub.annotation.ForceInline;

/**
 * A thread-local buffer that a barrier fills from its end. Each entry lowers an index, and at zero the barrier calls the
 * runtime for a new buffer.
 */
public final class Queue {
    public static final int UNTIMED = -1;

    /** A buffer must be smaller, so that two indexes fit an int. */
    public static final int MOST_BYTES = 1 << 16;

    /** The queues to observe, the second being for cards if there are two; set before {@link Queues} is initialized. */
    public static Queue[] observed = {};

    /** Where the {@code JavaThread} points to the queue, or zero if the queue is inside it. */
    final long holder;

    final long index;

    /** Of the pointer to the buffer, which a pause may clear; zero if there always is one. */
    final long buffer;

    /** Of the byte that says whether the barrier is on; zero if it always is. */
    final long active;

    final int entryBytes;
    final long capacityBytes;

    /** What {@link Timings} calls a full buffer, or {@link #UNTIMED}. */
    public final int event;

    public Queue(long holder, long index, long buffer, long active, int entryBytes, long capacityBytes, int event) {
        this.holder = holder;
        this.index = index;
        this.buffer = buffer;
        this.active = active;
        this.entryBytes = entryBytes;
        this.capacityBytes = capacityBytes;
        this.event = event;
    }

    public long indexIn(long thread) {
        return Lanes.UNSAFE.getLongVolatile(null, base(thread) + index);
    }

    @ForceInline
    public boolean isActiveIn(long thread) {
        return active == 0 || Lanes.UNSAFE.getByte(null, base(thread) + active) != 0;
    }

    /** Whether the next entry calls the runtime, and is worth timing. */
    @ForceInline
    boolean isFull(long currentIndex) {
        return currentIndex == 0 && event != UNTIMED && isActiveIn(Lanes.javaThread());
    }

    boolean hasFilled(long indexBefore, long currentIndex) {
        return indexBefore != 0 && isFull(currentIndex);
    }

    boolean hasBufferIn(long thread) {
        return buffer == 0 || Lanes.get(base(thread) + buffer) != 0;
    }

    @ForceInline
    private long base(long thread) {
        return holder == 0 ? thread : Lanes.get(thread + holder);
    }
}
