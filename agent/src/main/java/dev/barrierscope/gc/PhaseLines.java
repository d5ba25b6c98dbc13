package dev.barrierscope.gc;

import java.util.ArrayList;
import java.util.Collections;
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

        /** For {@link PhaseTree#add}, which would otherwise look a phase up once for each of its parts. */
        @Nullable
        PhaseTree node;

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
        /** The line that the name and the numbers came from. */
        private final byte[] text = new byte[128];

        private int textLength;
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
        follow(line);
        if (size == entries.size()) {
            entries.add(new Entry());
        }
        Entry entry = get(size);
        // Most lines are the same as in the pause before, which saves parsing them.
        if (entry.textLength != line.length() || !line.repeats(entry.text)) {
            entry.textLength = 0;
            if (!parse(line, entry)) {
                return;
            }
            line.copyTo(entry.text);
            entry.textLength = line.length();
        }
        entry.indent = line.indent;
        entry.loggedNanos = line.nanos;
        entry.parent = null;
        if (line.indent == 0) {
            adoptParts(entry);
        } else {
            findParent(entry);
        }
        size++;
    }

    private boolean parse(LogLine line, Entry entry) {
        entry.isWork = false;
        entry.workers = 0;
        if (!line.find("Min:")) {
            entry.sum = line.duration();
            entry.name = entry.sum == LogLine.NONE ? "" : line.name(line.lastWord(), names);
            return entry.sum != LogLine.NONE;
        }
        entry.name = line.name(line.cursor() - "Min:".length(), names);
        entry.isWork = !line.hasFraction();
        if (entry.isWork) {
            entry.sum = Math.max(0, line.integerAfter("Sum:"));
            return true;
        }
        entry.min = line.millionths();
        entry.avg = line.find("Avg:") ? line.millionths() : 0;
        entry.max = line.find("Max:") ? line.millionths() : 0;
        entry.diff = line.find("Diff:") ? line.millionths() : 0;
        entry.sum = line.find("Sum:") ? line.millionths() : 0;
        entry.workers = (int) Math.max(1, line.integerAfter("Workers:"));
        return true;
    }

    private void adoptParts(Entry entry) {
        // Indented lines before it are those of the weak tables, which say little and would bloat every profile.
        int own = size;
        while (size > 0 && get(size - 1).indent > 0) {
            size--;
        }
        Collections.swap(entries, own, size);
        for (int i = size - 1; i >= 0 && entry.loggedNanos - get(i).loggedNanos < entry.sum; i--) {
            if (get(i).parent == null) {
                get(i).parent = entry;
            }
        }
    }

    private void findParent(Entry entry) {
        Entry above = size == 0 ? null : get(size - 1);
        while (above != null && (above.indent >= entry.indent || above.isWork)) {
            above = above.parent;
        }
        entry.parent = above == null || above.indent == 0 ? null : above;
    }
}
