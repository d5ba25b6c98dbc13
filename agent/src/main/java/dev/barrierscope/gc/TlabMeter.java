package dev.barrierscope.gc;

import dev.barrierscope.gc.TlabFields.Counters;
import dev.barrierscope.model.Collector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Joins the log's TLAB totals and the threads' own counters into figures for the whole JVM. */
final class TlabMeter {
    /** A tick reads about this many threads: with more of them, some ticks read none. */
    private static final int THREADS_PER_TICK = 200;

    private final LogFacts log;
    private final Reading totals;
    private final @Nullable ThreadTlabs threads;
    private final boolean isShenandoah;
    private int ticksSkipped;
    private long lastTakenBytes;
    private @Nullable Long sizeBytes;

    TlabMeter(Sources sources, LogFacts log, Reading totals) {
        this.log = log;
        this.isShenandoah = sources.collector == Collector.SHENANDOAH;
        this.totals = totals;
        this.threads = openThreads(sources);
    }

    /** Call it after the allocated bytes were brought up to date. */
    void update(boolean everything) {
        if (threads == null) {
            if (log.tlabReports > 0) {
                raise(Counters.ZERO);
            }
        } else if (everything || ++ticksSkipped * THREADS_PER_TICK >= threads.threads()) {
            ticksSkipped = 0;
            threads.update(log.tlabReports);
            raise(threads.unlogged);
            estimateSize(threads);
        }
    }

    /** The mean size of the TLABs that were taken last. */
    @Nullable
    Long sizeBytes() {
        return sizeBytes;
    }

    /**
     * Shenandoah resets the counters of a thread several times a cycle and reports them once, so its totals can be a
     * tenth of the truth.
     */
    boolean hasTotals() {
        return !isShenandoah && totals.get(Figure.TLAB_REFILLS) != null;
    }

    /** Whether much was allocated by threads that were not read, whose last refills nobody has counted. */
    boolean mayLackRefills() {
        long allocated = totals.orZero(Figure.ALLOCATED_BYTES);
        return hasTotals()
                && (threads == null || allocated - threads.coveredBytes > Math.max(allocated / 10, 32 << 20));
    }

    void close() throws IOException {
        if (threads != null) {
            threads.close();
        }
    }

    private void raise(Counters unlogged) {
        totals.raise(Figure.TLAB_REFILLS, log.tlabRefills + unlogged.refills());
        totals.raise(Figure.OUTSIDE_TLAB, log.outsideTlab + unlogged.outside());
        totals.raise(Figure.TLAB_WASTE_BYTES, log.tlabWasteBytes + unlogged.wasteBytes());
    }

    /**
     * Divides the bytes taken by the refills. The JVM does not say which bytes went outside TLABs, so the largest TLAB
     * in use is the limit where big arrays would inflate the mean.
     */
    private void estimateSize(ThreadTlabs read) {
        Long allocated = totals.get(Figure.ALLOCATED_BYTES);
        long refills = totals.orZero(Figure.TLAB_REFILLS) - totals.orZero(Figure.SIZED_TLABS);
        if (allocated == null || refills == 0) {
            return;
        }
        long taken = allocated + totals.orZero(Figure.TLAB_WASTE_BYTES) + read.unlogged.unusedBytes();
        long size = Math.min((taken - lastTakenBytes) / refills, read.largestBytes);
        if (size > 0) {
            totals.raise(Figure.SIZED_TLABS, totals.orZero(Figure.TLAB_REFILLS));
            totals.raise(Figure.SIZED_TLAB_BYTES, totals.orZero(Figure.SIZED_TLAB_BYTES) + refills * size);
            lastTakenBytes = taken;
            sizeBytes = size;
        }
    }

    private static @Nullable ThreadTlabs openThreads(Sources sources) {
        // Without the log, the counts would vanish at each collection.
        if (sources.tlabFields == null || (sources.log == null && sources.collector != Collector.EPSILON)) {
            return null;
        }
        try {
            return new ThreadTlabs(sources.tlabFields, sources.mainThread);
        } catch (IOException | SecurityException e) {
            return null; // Not Linux: the log's totals remain.
        }
    }
}
