package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import java.util.ArrayList;
import java.util.List;

/** What the log has said since the start. */
final class LogFacts {
    long pauses;
    long pauseNanos;
    /** The part of the pauses that went into printing tables of phases. */
    long phaseLoggingNanos;

    long concurrentNanos;
    long stalls;
    long stallNanos;
    long survived;
    long promoted;
    long tlabRefills;
    long outsideTlab;
    long tlabWasteBytes;
    /** How often a collection has reported the threads' TLAB counters, and reset them. */
    long tlabReports;

    long heapAfterGc = LogLine.NONE;
    boolean linesWereDropped;

    private final Collector collector;
    private final List<Tally> tallies = new ArrayList<>();

    LogFacts(Collector collector) {
        this.collector = collector;
    }

    /** A tally of everything from now until it is dropped. */
    Tally newTally() {
        Tally tally = new Tally(collector == Collector.SERIAL || collector == Collector.SHENANDOAH);
        tallies.add(tally);
        return tally;
    }

    void drop(Tally tally) {
        tallies.remove(tally);
    }

    void pause(PauseTitle title, long startNanos, long nanos, PhaseLines phases) {
        pauses++;
        pauseNanos += nanos;
        for (Tally tally : tallies) {
            tally.pause(title, startNanos, nanos, phases);
        }
    }

    /** A part of a pause that was logged after the pause. */
    void phase(String name, long nanos) {
        for (Tally tally : tallies) {
            tally.phase(name, nanos);
        }
    }

    void concurrent(String name, long nanos) {
        concurrentNanos += nanos;
        for (Tally tally : tallies) {
            tally.concurrent(name, nanos);
        }
    }

    void stall(long nanos) {
        stalls++;
        stallNanos += nanos;
        for (Tally tally : tallies) {
            tally.stall(nanos);
        }
    }

    void collected(long heapUsedBytes) {
        heapAfterGc = heapUsedBytes;
        for (Tally tally : tallies) {
            tally.collected(heapUsedBytes);
        }
    }
}
