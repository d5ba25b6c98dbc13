package dev.barrierscope.gc;

import dev.barrierscope.model.Gc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums the phases of any number of pauses, each under the phase that it is part of. */
final class PhaseTree {
    private final Map<String, PhaseTree> parts = new LinkedHashMap<>();
    private boolean isWork;
    private int workers;
    private long min;
    private long avg;
    private long max;
    private long diff;
    private long sum;

    void add(PhaseLines lines) {
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).node = null;
        }
        for (int i = 0; i < lines.size(); i++) {
            PhaseLines.Entry entry = lines.get(i);
            PhaseTree node = nodeOf(entry);
            node.isWork = entry.isWork;
            node.sum += entry.sum;
            if (entry.workers > 0) {
                node.workers = Math.max(node.workers, entry.workers);
                node.min += entry.min;
                node.avg += entry.avg;
                node.max += entry.max;
                node.diff += entry.diff;
            }
        }
    }

    void addSerial(String name, long nanos) {
        part(name).sum += nanos;
    }

    /** Each phase, followed by its parts. */
    List<Gc.Phase> phases() {
        List<Gc.Phase> phases = new ArrayList<>();
        list(null, phases);
        return phases;
    }

    private PhaseTree nodeOf(PhaseLines.Entry entry) {
        if (entry.node != null) {
            return entry.node;
        }
        entry.node = (entry.parent == null ? this : nodeOf(entry.parent)).part(entry.name);
        return entry.node;
    }

    private PhaseTree part(String name) {
        PhaseTree part = parts.get(name);
        if (part == null) {
            part = new PhaseTree();
            parts.put(name, part);
        }
        return part;
    }

    private void list(@Nullable String name, List<Gc.Phase> phases) {
        for (Map.Entry<String, PhaseTree> part : parts.entrySet()) {
            if (!part.getValue().isWork) {
                phases.add(part.getValue().phase(part.getKey(), name));
                part.getValue().list(part.getKey(), phases);
            }
        }
    }

    private Gc.Phase phase(String name, @Nullable String parent) {
        List<Gc.Work> counts = new ArrayList<>();
        for (Map.Entry<String, PhaseTree> part : parts.entrySet()) {
            if (part.getValue().isWork) {
                counts.add(new Gc.Work(part.getKey(), part.getValue().sum));
            }
        }
        List<Gc.Work> work = counts.isEmpty() ? null : counts;
        return workers == 0
                ? new Gc.Phase(name, parent, null, null, null, null, null, sum / 1e9, work)
                : new Gc.Phase(name, parent, workers, min / 1e9, avg / 1e9, max / 1e9, diff / 1e9, sum / 1e9, work);
    }
}
