package dev.barrierscope.gc;

import static dev.barrierscope.gc.LogLine.NONE;

import dev.barrierscope.model.Collector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Understands the lines of {@link PrivateLog}, and ignores those that it does not know. */
final class LogParser {
    private final Collector collector;
    private final LogFacts facts;
    private final LogLine line = new LogLine();
    private final Names names = new Names();
    private final PhaseLines phases = new PhaseLines(names);
    private final Map<String, PauseTitle> titles = new HashMap<>();
    private final CycleReport cycleReport;

    /** The time stamp of the line before, if that was a line of a table of phases. */
    private long tableLineNanos = NONE;

    /** Why the cycle began whose pauses do not say so. ZGC runs minor cycles beside a major one. */
    private @Nullable String cycleCause;

    private @Nullable String minorCause;
    /** What the pause or cycle that is being read has reported so far. */
    private long survived;

    private long promoted;
    private long heapAfter = NONE;
    private boolean updatedReferences;

    /** @param attached whether the JVM ran before the log began */
    LogParser(Collector collector, LogFacts facts, boolean attached) {
        this.collector = collector;
        this.facts = facts;
        this.cycleReport = new CycleReport(facts, names, attached);
    }

    /** Takes the line between two indexes, if it was stamped at or after {@code from} and before {@code until}. */
    void accept(byte[] bytes, int start, int end, long from, long until) {
        if (!line.open(bytes, start, end) || line.nanos - from < 0 || line.nanos - until >= 0) {
            return;
        }
        boolean isInTable = line.indent > 0 && line.gcId != NONE;
        if (isInTable && tableLineNanos != NONE) {
            facts.phaseLoggingNanos += line.nanos - tableLineNanos; // The JVM does nothing else between them.
        }
        tableLineNanos = isInTable ? line.nanos : NONE;
        if (isInTable) {
            if (collector == Collector.G1) {
                phases.read(line);
            }
        } else if (line.endsWith("dropped due to async logging")) {
            facts.linesWereDropped = true;
        } else {
            switch (collector) {
                case G1 -> readG1();
                case ZGC -> readZgc();
                case SHENANDOAH -> readShenandoah();
                default -> readSerialOrParallel();
            }
        }
    }

    private void readSerialOrParallel() {
        if (line.skip("DefNew:") || line.skip("PSYoungGen:")) {
            heapAfter = Math.max(0, line.bytesAfter("->"));
            survived = heapAfter;
        } else if (line.skip("Tenured:") || line.skip("ParOldGen:")) {
            long before = line.size();
            long after = Math.max(0, line.bytesAfter("->"));
            promoted = Math.max(0, after - before);
            heapAfter = heapAfter == NONE ? NONE : heapAfter + after;
        } else {
            readCommon();
        }
    }

    private void readG1() {
        if (line.skip("Young ")) {
            survived += bytesCopied();
        } else if (line.skip("Old ")) {
            promoted += bytesCopied();
        } else if (line.startsWith("Concurrent ")) {
            long nanos = line.duration();
            String name = nanos == NONE ? "" : line.name(line.firstNumber(), names);
            // These enclose other phases, and pauses too.
            if (nanos != NONE && !name.endsWith(" Cycle") && !name.equals("Concurrent Mark")) {
                facts.concurrent(name, nanos);
            }
        } else {
            readCommon();
        }
    }

    private long bytesCopied() {
        return Math.max(0, line.skip("PLAB") ? line.bytesAfter(" used:") : line.bytesAfter("direct allocated:"));
    }

    private void readZgc() {
        boolean isMinor = line.skip("y:");
        String generation = isMinor || line.skip("Y:") ? " (Young)" : line.skip("O:") ? " (Old)" : "";
        line.dropPrefix();
        long nanos = line.duration();
        if (nanos != NONE) {
            if (line.startsWith("Allocation Stall")) {
                facts.stall(nanos);
            } else if (line.startsWith("Pause ")) {
                PauseTitle title = new PauseTitle(title().name() + generation, isMinor ? minorCause : cycleCause);
                facts.pause(title, line.nanos - nanos, nanos, phases);
            } else if (line.startsWith("Concurrent ")) {
                facts.concurrent(title().name() + generation, nanos);
            }
        } else if (line.startsWith("TLAB totals")) {
            readTlabs();
        } else if (line.startsWith("Live:") && generation.equals(" (Young)")) {
            facts.survived += line.lastMegabytes();
        } else if (line.startsWith("Promoted:")) {
            facts.promoted += line.lastMegabytes();
        } else if (generation.isEmpty() && line.find(" Collection (")) {
            long after = line.heapAfter();
            if (after != NONE) {
                facts.collected(after);
            } else if (line.startsWith("Minor")) {
                minorCause = PauseTitle.zgcCause(line.text());
            } else {
                cycleCause = PauseTitle.zgcCause(line.text());
            }
        }
    }

    /** A cycle cleans up after marking, and then either ends with "Final Roots" or moves objects and cleans again. */
    private void readShenandoah() {
        if (line.gcId == NONE && line.startsWith("Trigger")) {
            cycleCause = PauseTitle.shenandoahCause(line.text());
            return;
        }
        if (line.gcId == NONE) {
            cycleReport.read(line);
        }
        if (line.indent > 0) {
            return;
        }
        long nanos = line.duration();
        boolean isPause = line.startsWith("Pause ");
        if (nanos == NONE || !(isPause || line.startsWith("Concurrent ") || line.startsWith("Coalescing "))) {
            readCommon();
            return;
        }
        String name = title().name();
        if (isPause) {
            endPause(new PauseTitle(name, cycleCause), nanos);
        } else {
            facts.concurrent(name, nanos);
        }
        boolean cleaned = name.startsWith("Concurrent cleanup");
        boolean stopped = name.startsWith("Pause Degenerated") || name.startsWith("Pause Full");
        if (cleaned || stopped) {
            heapAfter = line.heapAfter();
        }
        boolean ended = stopped || (cleaned && updatedReferences) || name.contains("Final Roots");
        if (ended && heapAfter != NONE) {
            facts.collected(heapAfter);
            heapAfter = NONE;
        }
        if (isPause) {
            updatedReferences = name.startsWith("Pause Final Update Refs");
        }
    }

    private void readCommon() {
        if (line.startsWith("TLAB totals")) {
            readTlabs();
        } else if (line.startsWith("Pause ")) {
            long nanos = line.duration();
            if (nanos != NONE) {
                endStoppedCollection(title(), nanos);
            }
        } else if (line.gcId != NONE) {
            phases.read(line);
        }
    }

    private void endStoppedCollection(PauseTitle title, long nanos) {
        boolean isYoung = title.name().startsWith("Pause Young");
        if (isYoung) {
            facts.survived += survived;
            // A mixed pause also copies within the old generation, and the log does not tell the two apart.
            facts.promoted += title.name().endsWith("(Mixed)") ? 0 : promoted;
        }
        long after = heapAfter == NONE ? line.heapAfter() : heapAfter;
        if (after != NONE && (isYoung || title.name().startsWith("Pause Full"))) {
            facts.collected(after);
        }
        survived = 0;
        promoted = 0;
        heapAfter = NONE;
        endPause(title, nanos);
    }

    private void endPause(PauseTitle title, long nanos) {
        phases.follow(line);
        if (collector == Collector.G1 && title.name().startsWith("Pause Young")) {
            phases.require("Pre Evacuate Collection Set", "Other");
        }
        try {
            facts.pause(title, line.nanos - nanos, nanos, phases);
        } finally {
            phases.clear();
        }
    }

    private PauseTitle title() {
        String text = line.name(line.firstNumber(), names);
        PauseTitle title = titles.get(text);
        if (title == null) {
            title = PauseTitle.of(text, collector);
            titles.put(text, title);
        }
        return title;
    }

    private void readTlabs() {
        line.rewind();
        facts.tlabRefills += Math.max(0, line.integerAfter("refills:"));
        facts.outsideTlab += Math.max(0, line.integerAfter("slow allocs:"));
        facts.tlabWasteBytes += Math.max(0, line.integerAfter("gc:")) + Math.max(0, line.integerAfter("slow:"));
        facts.tlabReports++;
    }
}
