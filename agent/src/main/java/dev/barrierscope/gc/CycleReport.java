package dev.barrierscope.gc;

/** Reads what Shenandoah prints after each cycle: the parts of its pauses, and how long it held each thread back. */
final class CycleReport {
    private enum Section {
        OTHER,
        PAUSE,
        PACING
    }

    private final LogFacts facts;
    private final Names names;
    private Section section = Section.OTHER;
    private boolean pacingIsStale;

    /** @param attached whether the JVM ran before the log began: its first report then has all pacing since launch */
    CycleReport(LogFacts facts, Names names, boolean attached) {
        this.facts = facts;
        this.names = names;
        this.pacingIsStale = attached;
    }

    /** Takes any line without the number of a collection. Other threads log between those of a report. */
    void read(LogLine line) {
        if (line.indent > 0) {
            if (section == Section.PACING) {
                readPacing(line);
            } else if (section == Section.PAUSE && line.indent == 2) {
                readPart(line);
            }
        } else if (line.startsWith("Allocation pacing accrued")) {
            section = pacingIsStale ? Section.OTHER : Section.PACING;
            pacingIsStale = false;
        } else if (line.find(" us")) {
            // A full collection logs its phases as it goes.
            section = line.startsWith("Pause ") && !line.startsWith("Pause Full") ? Section.PAUSE : Section.OTHER;
        }
        line.rewind();
    }

    /** Such as {@code Finish Mark 824 us}. */
    private void readPart(LogLine line) {
        int number = line.firstNumber();
        line.moveTo(number);
        long micros = line.integer();
        if (line.skip(" us")) {
            facts.phase(line.name(number, names), micros * 1000);
        }
    }

    /** Such as {@code 17 of 18 ms ( 93.7%): main}. The total and the averages follow the threads. */
    private void readPacing(LogLine line) {
        long millis = line.integer();
        if (line.endsWith("<total>")) {
            section = Section.OTHER;
        } else if (millis > 0 && line.skip(" of ")) {
            facts.stall(millis * 1_000_000);
        }
    }
}
