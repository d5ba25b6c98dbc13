package dev.barrierscope.gc;

import dev.barrierscope.model.Gc;
import java.util.List;

/** A stretch of time that reaches up to now, and its figures. */
final class Period {
    private final Meter meter;
    private final Tally tally;
    private final Reading atStart;
    private final long startNanos;
    private final Timeline timeline = new Timeline();

    private Period(Meter meter, Tally tally, Reading atStart, long startNanos) {
        this.meter = meter;
        this.tally = tally;
        this.atStart = atStart;
        this.startNanos = startNanos;
    }

    static Period fromLaunch(Meter meter, long startNanos, long heapUsedBytes, long heapCommittedBytes) {
        Period period = new Period(meter, meter.facts.newTally(), new Reading(), startNanos);
        period.timeline.offer(new Gc.Moment(
                0,
                meter.countsAllocation() ? 0L : null,
                meter.countsPauses() ? 0.0 : null,
                heapUsedBytes,
                heapCommittedBytes,
                null,
                null));
        return period;
    }

    static Period fromNow(Meter meter) {
        Period period = new Period(meter, meter.facts.newTally(), meter.totals.copy(), System.nanoTime());
        period.addMoment();
        return period;
    }

    /** Stops gathering what only {@code figures(true)} shows. */
    void keepOnlyWhatScrapesShow() {
        tally.keepOnlyWhatScrapesShow();
    }

    void end() {
        meter.facts.drop(tally);
    }

    void addMoment() {
        timeline.offer(now(meter.totals.since(atStart)));
    }

    /** @param whole whether to add what a scrape leaves out */
    GcFigures figures(boolean whole) {
        Reading totals = meter.totals.since(atStart);
        Gc.Moment now = now(totals);
        Long pauses = totals.get(Figure.PAUSES);
        Gc gc = new Gc(
                pauses,
                totals.seconds(Figure.PAUSE_NANOS),
                pauses == null ? null : Math.max(0, pauses - tally.completePauses()),
                totals.seconds(Figure.PHASE_LOGGING_NANOS),
                totals.seconds(Figure.CONCURRENT_NANOS),
                totals.get(Figure.STALLS),
                totals.seconds(Figure.STALL_NANOS),
                totals.get(Figure.ALLOCATED_BYTES),
                totals.get(Figure.SURVIVED_BYTES),
                totals.get(Figure.PROMOTED_BYTES),
                now.heapUsedBytes(),
                now.heapCommittedBytes(),
                tally.peakLiveBytes(),
                totals.seconds(Figure.PROCESS_CPU_NANOS),
                totals.seconds(Figure.COLLECTOR_CPU_NANOS),
                totals.seconds(Figure.PAUSE_CPU_NANOS),
                totals.seconds(Figure.REFINEMENT_CPU_NANOS),
                totals.seconds(Figure.JIT_CPU_NANOS),
                meter.tlabs.hasTotals() ? tlabs(totals) : null,
                tally.phases(),
                whole ? tally.slowestPauses(startNanos) : List.of(),
                whole ? timeline.endingWith(now) : List.of());
        return new GcFigures(gc, tally.series(whole));
    }

    private Gc.Moment now(Reading totals) {
        long committed = Runtime.getRuntime().totalMemory();
        long afterGc = meter.facts.heapAfterGc;
        return new Gc.Moment(
                (System.nanoTime() - startNanos) / 1e9,
                totals.get(Figure.ALLOCATED_BYTES),
                totals.seconds(Figure.PAUSE_NANOS),
                Math.max(0, committed - Runtime.getRuntime().freeMemory()),
                committed,
                afterGc == LogLine.NONE ? null : afterGc,
                meter.tlabs.sizeBytes());
    }

    private static Gc.Tlabs tlabs(Reading totals) {
        long sized = totals.orZero(Figure.SIZED_TLABS);
        return new Gc.Tlabs(
                totals.orZero(Figure.TLAB_REFILLS),
                totals.orZero(Figure.OUTSIDE_TLAB),
                totals.get(Figure.TLAB_WASTE_BYTES),
                sized == 0 ? null : totals.orZero(Figure.SIZED_TLAB_BYTES) / sized);
    }
}
