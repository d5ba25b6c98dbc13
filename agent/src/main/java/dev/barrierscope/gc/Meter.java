package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads all sources into totals since launch. */
final class Meter {
    /** A tick reads about this many threads' TLABs: with more threads, some ticks read none. */
    private static final int THREADS_PER_TICK = 200;

    final Reading totals = new Reading();
    final LogFacts facts;

    private final Sources sources;
    private final Collector collector;
    private final Messages messages;
    private final Pauses pauses;
    private final CpuTimes cpu;
    private final Management.@Nullable ThreadCounters threads;
    private final @Nullable ThreadTlabs tlabs;
    private int ticksWithoutTlabs;
    private long refillsWhenSized;

    Meter(Sources sources, Messages messages) {
        this.sources = sources;
        this.collector = sources.collector;
        this.messages = messages;
        this.facts = new LogFacts(collector);
        PauseCounters counters = collector == Collector.EPSILON ? null : sources.findPauseCounters();
        this.pauses = new Pauses(sources.log, counters, sources.pausesBefore, new LogParser(collector, facts), facts);
        this.cpu = new CpuTimes(collector);
        this.threads = openThreadCounters();
        this.tlabs = openTlabs();
    }

    /** @param everything whether to read also what is too slow for every tick */
    void update(boolean everything) throws IOException, ReflectiveOperationException {
        pauses.update();
        if (threads != null) {
            Map<String, Long> cpuTimes = threads.internalCpuTimes();
            if (pauses.haveChanged()) { // The VM thread's time is set against that of the same pauses.
                pauses.update();
                cpuTimes = threads.internalCpuTimes();
            }
            cpu.update(cpuTimes, pauses.nanos());
            takeThreadCounters(threads);
        }
        takePauses();
        takeTlabs(everything);
        if (everything) {
            Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(null);
            if (used != null) {
                totals.raise(Figure.PROCESS_CPU_NANOS, used.toNanos());
            }
        }
    }

    boolean countsPauses() {
        return pauses.areKnown() || collector == Collector.EPSILON;
    }

    boolean countsAllocation() {
        return threads != null && threads.countsAllocation();
    }

    @Nullable
    Long tlabSizeBytes() {
        return tlabs == null || tlabs.sizeBytes == 0 ? null : tlabs.sizeBytes;
    }

    /** Whether much was allocated by threads that ended unread, whose last refills nobody has counted. */
    boolean mayLackRefills() {
        long allocated = totals.orZero(Figure.ALLOCATED_BYTES);
        return totals.get(Figure.TLAB_REFILLS) != null
                && (tlabs == null || allocated - tlabs.coveredBytes > Math.max(allocated / 10, 32 << 20));
    }

    void close() throws IOException {
        if (tlabs != null) {
            tlabs.close();
        }
    }

    private void takePauses() {
        if (countsPauses()) {
            totals.raise(Figure.PAUSES, pauses.count());
            totals.raise(Figure.PAUSE_NANOS, pauses.nanos());
        }
        if (sources.log == null) {
            return;
        }
        if (collector == Collector.G1 || collector == Collector.ZGC || collector == Collector.SHENANDOAH) {
            totals.raise(Figure.CONCURRENT_NANOS, facts.concurrentNanos);
        }
        if (collector == Collector.ZGC) {
            totals.raise(Figure.STALLS, facts.stalls);
            totals.raise(Figure.STALL_NANOS, facts.stallNanos);
        }
        if (collector == Collector.ZGC ? sources.vm.isGenerational() : collector != Collector.SHENANDOAH) {
            totals.raise(Figure.SURVIVED_BYTES, facts.survived);
            totals.raise(Figure.PROMOTED_BYTES, facts.promoted);
        }
        if (facts.linesWereDropped) {
            messages.note("the buffer of -Xlog:async overflowed, so the collector's phases and stalls are incomplete");
        }
    }

    private void takeThreadCounters(Management.ThreadCounters counters) throws ReflectiveOperationException {
        Long allocated = counters.allocatedBytes();
        if (allocated == null) {
            messages.reduced("allocated bytes are left out: the JVM counts them from JDK 17.0.9 on");
        } else {
            totals.raise(Figure.ALLOCATED_BYTES, allocated);
        }
        totals.raise(Figure.JIT_CPU_NANOS, cpu.jitNanos);
        if (collector != Collector.UNKNOWN) {
            totals.raise(Figure.COLLECTOR_CPU_NANOS, cpu.collectorNanos);
        }
        // Shenandoah uses the same workers in pauses and beside them.
        if (collector != Collector.UNKNOWN && collector != Collector.SHENANDOAH) {
            totals.raise(Figure.PAUSE_CPU_NANOS, cpu.pauseNanos);
        }
        if (collector == Collector.G1) {
            totals.raise(Figure.REFINEMENT_CPU_NANOS, cpu.refinementNanos);
        }
    }

    private void takeTlabs(boolean everything) {
        if (tlabs == null) {
            if (facts.tlabReports > 0) {
                raiseTlabs(0, 0, 0);
            }
        } else if (everything || ++ticksWithoutTlabs * THREADS_PER_TICK >= tlabs.threads()) {
            ticksWithoutTlabs = 0;
            tlabs.update(facts);
            raiseTlabs(tlabs.refills, tlabs.outside, tlabs.wasteBytes);
            long taken = totals.orZero(Figure.TLAB_REFILLS) - refillsWhenSized;
            if (tlabs.sizeBytes > 0) {
                refillsWhenSized += taken;
                totals.raise(Figure.SIZED_TLABS, refillsWhenSized);
                totals.raise(Figure.SIZED_TLAB_BYTES, totals.orZero(Figure.SIZED_TLAB_BYTES) + taken * tlabs.sizeBytes);
            }
        }
    }

    private void raiseTlabs(long refills, long outside, long wasteBytes) {
        totals.raise(Figure.TLAB_REFILLS, facts.tlabRefills + refills);
        totals.raise(Figure.OUTSIDE_TLAB, facts.outsideTlab + outside);
        totals.raise(Figure.TLAB_WASTE_BYTES, facts.tlabWasteBytes + wasteBytes);
    }

    private Management.@Nullable ThreadCounters openThreadCounters() {
        try {
            return sources.management == null ? null : sources.management.threadCounters();
        } catch (ReflectiveOperationException | SecurityException e) {
            messages.reduced("allocated bytes and the CPU time of threads are left out: " + e);
            return null;
        }
    }

    private @Nullable ThreadTlabs openTlabs() {
        // Without the log, the counts would vanish at each collection.
        if (sources.tlabFields == null || (sources.log == null && collector != Collector.EPSILON)) {
            return null;
        }
        try {
            return new ThreadTlabs(sources.tlabFields, sources.mainThread, collector == Collector.EPSILON);
        } catch (IOException | SecurityException e) {
            return null; // Not Linux: the log's totals remain.
        }
    }
}
