package dev.barrierscope.gc;

import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The histograms, phases and slowest pauses of a stretch of time. */
final class Tally {
    static final int SLOWEST_KEPT = 10;

    /** The phases that a scrape shows: at most a dozen for any one collector. */
    private static final Set<String> MAIN_PHASES = Set.of(
            // G1
            "Pre Evacuate Collection Set",
            "Remembered Sets",
            "Log Buffers",
            "Ext Root Scanning",
            "Scan Heap Roots",
            "Code Root Scan",
            "Object Copy",
            "Termination",
            "Post Evacuate Collection Set",
            "Root Region Scan Waiting",
            "Other",
            // G1, Parallel and Serial
            "Reference Processing",
            // Parallel
            "Scavenge",
            "Marking Phase",
            "Summary Phase",
            "Forward",
            "Adjust Roots",
            "Adjust Pointers",
            "Compaction Phase",
            // Shenandoah
            "Finish Mark",
            "Degen STW Mark",
            "Degen Mark",
            "Evacuation",
            "Update References",
            "Degen Update Roots");

    private record Slow(PauseTitle title, long startNanos, long nanos, List<Gc.Phase> phases) {}

    private final Timings pauses = new Timings(Measure.GC_PAUSE_SECONDS);
    private final Timings mainPhases = new Timings(Measure.GC_PHASE_SECONDS);
    private final Timings otherPhases = new Timings(Measure.GC_PHASE_SECONDS);
    private final Timings concurrent = new Timings(Measure.GC_CONCURRENT_SECONDS);
    private final Timings stalls = new Timings(Measure.ALLOCATION_STALL_SECONDS);
    private final PhaseTree phases = new PhaseTree();
    private final List<Slow> slowest = new ArrayList<>();
    private final boolean fullGcPhasesAreMain;
    private boolean keepsDetail = true;
    private long completePauses;
    private long peakLive = LogLine.NONE;

    /** @param fullGcPhasesAreMain for a collector whose other pauses report few phases */
    Tally(boolean fullGcPhasesAreMain) {
        this.fullGcPhasesAreMain = fullGcPhasesAreMain;
    }

    void keepOnlyWhatScrapesShow() {
        keepsDetail = false;
        slowest.clear();
    }

    void pause(PauseTitle title, long startNanos, long nanos, PhaseLines lines) {
        pauses.record(title.name(), nanos);
        phases.add(lines);
        for (int i = 0; i < lines.size(); i++) {
            PhaseLines.Entry entry = lines.get(i);
            if (entry.isWork) {
                continue;
            }
            // The workers' average is what a parallel phase adds to the pause.
            recordPhase(entry.name, entry.workers > 0 ? entry.avg : entry.sum);
        }
        if (keepsDetail) {
            keepIfSlow(title, startNanos, nanos, lines);
        }
        if (!lines.isIncomplete()) {
            completePauses++; // Last, as a full heap can end this method early.
        }
    }

    void phase(String name, long nanos) {
        phases.addSerial(name, nanos);
        recordPhase(name, nanos);
    }

    void concurrent(String name, long nanos) {
        concurrent.record(name, nanos);
    }

    void stall(long nanos) {
        stalls.record("", nanos);
    }

    void collected(long heapUsedBytes) {
        peakLive = Math.max(peakLive, heapUsedBytes);
    }

    /** The pauses that are in the histograms with all their phases. */
    long completePauses() {
        return completePauses;
    }

    @Nullable
    Long peakLiveBytes() {
        return peakLive == LogLine.NONE ? null : peakLive;
    }

    List<Gc.Phase> phases() {
        return phases.phases();
    }

    List<Gc.Pause> slowestPauses(long windowStartNanos) {
        List<Gc.Pause> list = new ArrayList<>();
        for (Slow slow : slowest) {
            double at = Math.max(0, slow.startNanos - windowStartNanos) / 1e9;
            list.add(new Gc.Pause(at, slow.title.name(), slow.title.cause(), slow.nanos / 1e9, slow.phases));
        }
        return list;
    }

    List<Series> series(boolean allPhases) {
        List<Series> series = pauses.series();
        series.addAll(mainPhases.series());
        if (allPhases) {
            series.addAll(otherPhases.series());
        }
        series.addAll(concurrent.series());
        series.addAll(stalls.series());
        return series;
    }

    private void recordPhase(String name, long nanos) {
        if (MAIN_PHASES.contains(name) || (fullGcPhasesAreMain && name.startsWith("Phase "))) {
            mainPhases.record(name, nanos);
        } else if (keepsDetail) {
            otherPhases.record(name, nanos);
        }
    }

    private void keepIfSlow(PauseTitle title, long startNanos, long nanos, PhaseLines lines) {
        int rank = slowest.size();
        while (rank > 0 && slowest.get(rank - 1).nanos < nanos) {
            rank--;
        }
        if (rank < SLOWEST_KEPT) {
            PhaseTree own = new PhaseTree();
            own.add(lines);
            slowest.add(rank, new Slow(title, startNanos, nanos, own.phases()));
            if (slowest.size() > SLOWEST_KEPT) {
                slowest.remove(SLOWEST_KEPT);
            }
        }
    }
}
