package dev.barrierscope.gc;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The phases of the pause that is being read. G1's timer indents the parts of a phase below it; everywhere else a
 * phase is printed when it ends, after its parts, which are then found by their time stamps.
 */
final class PhaseLines {
    private static final int LIMIT = 512;

    /** A phase in nanoseconds, or a count of work items in {@code sum}. Entries are reused from pause to pause. */
    static final class Entry {
        String name = "";

        @Nullable
        Entry parent;

        boolean isWork;
        /** Zero for a serial phase. */
        int workers;

        long min;
        long avg;
        long max;
        long diff;
        long sum;

        private int indent;
        private long loggedNanos;
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Names names;
    private int size;
    private long gcId;
    private boolean incomplete;

    PhaseLines(Names names) {
        this.names = names;
    }

    int size() {
        return size;
    }

    Entry get(int index) {
        return entries.get(index);
    }

    void clear() {
        size = 0;
        incomplete = false;
    }

    /** Marks the pause as incomplete unless it has these phases. */
    void require(String first, String last) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            found += get(i).name.equals(first) || get(i).name.equals(last) ? 1 : 0;
        }
        incomplete = found < 2;
    }

    boolean isIncomplete() {
        return incomplete;
    }

    /** Drops phases of another collection than the line's, whose pause never reached the log. */
    void follow(LogLine line) {
        if (line.gcId != gcId || size == LIMIT) {
            gcId = line.gcId;
            clear();
        }
    }

    /** Reads {@code Name: 1.2ms}, or {@code Name (ms): Min: 1.0, Avg: ..., Workers: 2}, and ignores other lines. */
    void read(LogLine line) {
        if (line.find(" Min:")) {
            readSpread(line);
            return;
        }
        long nanos = line.duration();
        if (nanos == LogLine.NONE) {
            return;
        }
        Entry entry = add(line, line.endOfName());
        entry.sum = nanos;
        if (line.indent == 0) {
            for (int i = size - 2; i >= 0 && line.nanos - get(i).loggedNanos < nanos; i--) {
                if (get(i).parent == null) {
                    get(i).parent = entry;
                }
            }
        }
    }

    private void readSpread(LogLine line) {
        Entry entry = add(line, line.cursor() - " Min:".length());
        entry.isWork = !line.hasFraction();
        if (entry.isWork) {
            entry.sum = Math.max(0, line.integerAfter("Sum:"));
            return;
        }
        entry.min = line.millionths();
        entry.avg = line.find("Avg:") ? line.millionths() : 0;
        entry.max = line.find("Max:") ? line.millionths() : 0;
        entry.diff = line.find("Diff:") ? line.millionths() : 0;
        entry.sum = line.find("Sum:") ? line.millionths() : 0;
        entry.workers = (int) Math.max(1, line.integerAfter("Workers:"));
    }

    private Entry add(LogLine line, int endOfName) {
        follow(line);
        if (size == entries.size()) {
            entries.add(new Entry());
        }
        Entry entry = get(size);
        entry.name = line.name(endOfName, names);
        entry.indent = line.indent;
        entry.loggedNanos = line.nanos;
        entry.isWork = false;
        entry.workers = 0;
        entry.parent = null;
        for (int i = size - 1; i >= 0 && get(i).indent > 0 && entry.parent == null; i--) {
            if (get(i).indent < line.indent && !get(i).isWork) {
                entry.parent = get(i);
            }
        }
        size++;
        return entry;
    }
}
