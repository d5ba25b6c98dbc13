package dev.barrierscope.rewrite;

import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Solo;
import dev.barrierscope.runtime.Timings;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Hands out ranges of counter ids to classes. It outlives each measurement, because frames with probes do. A class that
 * is rewritten again in the same way gets the same range, and a range is free once its class loader is gone.
 */
final class IdSpace {
    static final IdSpace INSTANCE = new IdSpace();

    /** Ranges are a multiple of this long, so that a freed one is likely to fit another class. */
    private static final int GRAIN = 8;

    record Range(int first, int length) {}

    /** A phantom, since a loader that is only weakly reachable may yet run code in a finalizer. */
    private static final class Loader extends PhantomReference<Module> {
        final Map<Long, Range> byFingerprint = new HashMap<>();

        Loader(Module module, ReferenceQueue<Module> queue) {
            super(module, queue);
        }
    }

    // Keyed by the loader's unnamed module, as a loader may override hashCode.
    private final Map<Module, Loader> byModule = new WeakHashMap<>();
    private final Set<Loader> loaders = new HashSet<>();
    private final ReferenceQueue<Module> unloaded = new ReferenceQueue<>();
    private final Map<Integer, List<Range>> freeByLength = new HashMap<>();
    private int end = Timings.FIRST_SITE_ID;

    private IdSpace() {
        Counters.reserve(end);
    }

    /** Returns the first id, or -1 if there is no room. */
    synchronized int reserve(Module loader, long fingerprint, int ids) {
        Loader known = byModule.get(loader);
        if (known == null) {
            known = new Loader(loader, unloaded);
            byModule.put(loader, known);
            loaders.add(known);
        }
        Range range = known.byFingerprint.get(fingerprint);
        if (range == null) {
            int length = (ids + GRAIN - 1) / GRAIN * GRAIN;
            List<Range> free = freeByLength.get(length);
            if (free != null && !free.isEmpty()) {
                range = free.remove(free.size() - 1);
            } else if (length <= Counters.MOST_IDS - end) {
                Counters.reserve(end + length);
                range = new Range(end, length);
                end += length;
            } else {
                return -1;
            }
            known.byFingerprint.put(fingerprint, range);
        }
        return range.first();
    }

    /** The ranges of the loaders that have gone since the last call. Read their counters once more, then free them. */
    synchronized List<Range> takeUnloaded() {
        List<Range> ranges = new ArrayList<>();
        for (Reference<? extends Module> gone = unloaded.poll(); gone != null; gone = unloaded.poll()) {
            loaders.remove(gone);
            ranges.addAll(((Loader) gone).byFingerprint.values());
        }
        return ranges;
    }

    synchronized void free(Range range) {
        for (int id = range.first(); id < range.first() + range.length(); id++) {
            Counters.setParameter(id, 0);
            Solo.forget(id);
        }
        List<Range> free = freeByLength.get(range.length());
        if (free == null) {
            free = new ArrayList<>();
            freeByLength.put(range.length(), free);
        }
        free.add(range);
    }
}
