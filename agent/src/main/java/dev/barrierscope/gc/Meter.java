package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads all sources into totals since launch. */
final class Meter {
    final Reading totals = new Reading();
    final LogFacts facts;
    final TlabMeter tlabs;

    private final Sources sources;
    private final Collector collector;
    private final Messages messages;
    private final Pauses pauses;
    private final boolean reportsStalls;
    private final CpuTimes cpu;
    private final Management.@Nullable ThreadCounters threads;

    Meter(Sources sources, Messages messages) {
        this.sources = sources;
        this.collector = sources.collector;
        this.messages = messages;
        this.facts = new LogFacts(collector);
        PauseCounters counters = collector == Collector.EPSILON ? null : sources.findPauseCounters();
        LogParser parser = new LogParser(collector, facts, !sources.atLaunch);
        this.pauses = new Pauses(sources.log, counters, sources.pausesBefore, parser, facts);
        this.reportsStalls = collector == Collector.ZGC
                || (collector == Collector.SHENANDOAH && sources.vm.tables().isOn("ShenandoahPacing"));
        this.cpu = new CpuTimes(collector);
        this.threads = openThreadCounters();
        this.tlabs = new TlabMeter(sources, facts, totals);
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
        tlabs.update(everything);
        if (everything) {
            Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(null);
            if (used != null) {
                totals.raise(Figure.PROCESS_CPU_NANOS, used.toNanos());
            }
        }
    }

    /** Whether the collector has paused since the last update. */
    boolean hasPaused() {
        return pauses.haveChanged();
    }

    boolean countsPauses() {
        return pauses.areKnown() || collector == Collector.EPSILON;
    }

    boolean countsAllocation() {
        return threads != null && threads.countsAllocation();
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
        if (collector == Collector.G1 || collector == Collector.PARALLEL) {
            totals.raise(Figure.PHASE_LOGGING_NANOS, facts.phaseLoggingNanos);
        }
        if (reportsStalls) {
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

    private Management.@Nullable ThreadCounters openThreadCounters() {
        try {
            return sources.management == null ? null : sources.management.threadCounters();
        } catch (ReflectiveOperationException | SecurityException e) {
            messages.reduced("allocated bytes and the CPU time of threads are left out: " + e);
            return null;
        }
    }
}
