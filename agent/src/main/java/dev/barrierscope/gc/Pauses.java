package dev.barrierscope.gc;

import dev.barrierscope.gc.PauseCounters.Count;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the totals of pauses whole: reads the log, and adds what the JVM's counters know and the log lacks. */
final class Pauses {
    private final @Nullable PrivateLog log;
    private final @Nullable PauseCounters counters;
    private final LogParser parser;
    private final LogFacts facts;

    /** What the counters had counted, and the log reported, at the last update. */
    private Count counted;

    private Count logged = Count.ZERO;
    /** Since launch, so with the pauses before the log began. */
    private Count unlogged;

    /** @param before the counters' reading when the log began */
    Pauses(@Nullable PrivateLog log, @Nullable PauseCounters counters, Count before, LogParser parser, LogFacts facts) {
        this.log = log;
        this.counters = counters;
        this.counted = before;
        this.unlogged = before;
        this.parser = parser;
        this.facts = facts;
    }

    boolean areKnown() {
        return log != null || counters != null;
    }

    long count() {
        return facts.pauses + unlogged.pauses();
    }

    long nanos() {
        return facts.pauseNanos + unlogged.nanos();
    }

    /** Whether the collector has run since the last update. */
    boolean haveChanged() {
        return counters != null && counters.read().pauses() != counted.pauses();
    }

    void update() throws IOException {
        if (log != null) {
            log.readInto(parser);
        }
        if (counters != null) {
            // Counters first, so that each pause that they count is in the log by the time that it is read.
            Count now = counters.read();
            if (log != null) {
                log.readInto(parser);
                // The lines still wait in the buffer of -Xlog:async, or somebody has removed the output.
                if (now.pauses() > count()) {
                    renew(log);
                }
            }
            long lost = now.pauses() - count();
            if (lost > 0) {
                long lostNanos = (now.nanos() - counted.nanos()) - (facts.pauseNanos - logged.nanos());
                unlogged = new Count(unlogged.pauses() + lost, unlogged.nanos() + Math.max(0, lostNanos));
            }
            counted = now;
            logged = new Count(facts.pauses, facts.pauseNanos);
        }
        if (log != null && log.isFull()) {
            renew(log);
        }
    }

    private void renew(PrivateLog current) throws IOException {
        try {
            current.renew(parser);
            current.readInto(parser);
        } catch (IOException | SecurityException e) {
            // No new file can be had. A pause between these two calls is lost, and the counters will show it.
            current.readInto(parser);
            if (current.isFull()) {
                current.truncate();
            }
        }
    }
}
