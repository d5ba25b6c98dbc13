package dev.barrierscope.agent;

import dev.barrierscope.gc.GcWatcher;
import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Messages;
import dev.barrierscope.model.SnapshotSource.NoRoom;

/**
 * The agent's figures take room in the application's heap. It looks before it allocates: catching the error would be too
 * late for a JVM that is set to end at the first one.
 */
final class HeapRoom {
    /** The agent alone would fill a smaller heap. */
    static final long LEAST_FOR_PROBES = 12 << 20;

    private static final String FULL =
            "the heap is nearly full, so scrapes, files and the timeline wait until there is room; counting goes on";

    private static final long FIXED_BYTES = 3 << 20;

    /** With less, even asking the collector could fail in a class's initializer, which would break that class for good. */
    private static final long LEAST_BYTES = 1 << 20;

    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, and must exist before the heap is full.
    private static final NoRoom REFUSAL = new NoRoom(FULL);

    private final GcWatcher gc;
    private final Messages messages;

    HeapRoom(GcWatcher gc, Messages messages) {
        this.gc = gc;
        this.messages = messages;
    }

    /** Whether so many bytes can be had, beyond what any figures take. */
    boolean has(long bytes) {
        Runtime heap = Runtime.getRuntime();
        long needed = FIXED_BYTES + bytes;
        long free = free();
        if (free >= needed || free < LEAST_BYTES) {
            return free >= needed;
        }
        // Most of that is garbage if no collection has ever left the heap anywhere near so full.
        Gc figures = gc.sinceStart().gc();
        Long live = figures == null ? null : figures.peakLiveBytes();
        return live != null && heap.maxMemory() * 0.8 - live >= needed;
    }

    /** For work that takes next to nothing. */
    void requireSome() {
        if (free() < LEAST_BYTES) {
            throw REFUSAL;
        }
    }

    void require(long bytes) {
        requireSome(); // Printing initializes classes too.
        if (!has(bytes)) {
            messages.reduced(FULL);
            throw REFUSAL;
        }
    }

    private static long free() {
        Runtime heap = Runtime.getRuntime();
        return heap.maxMemory() - (heap.totalMemory() - heap.freeMemory());
    }
}
