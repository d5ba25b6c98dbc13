package dev.barrierscope.rewrite;

import dev.barrierscope.model.Profile.Skipped;
import dev.barrierscope.runtime.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one measurement has rewritten and left alone. Transformers add to it, and the collector reads it. */
public final class SiteRegistry {
    /** More are counted, but not listed. */
    public static final int MOST_SKIPPED_LISTED = 10_000;

    private static final int IN_PAGE = (1 << Counters.PAGE_BITS) - 1;

    /** A site whose probes have to look something up when it first runs. */
    public record Lookup(ProbedClass owner, ProbedSite site) {}

    private final Map<Integer, ProbedClass> byFirstId = new HashMap<>();
    private final Map<String, Skipped> skipped = new LinkedHashMap<>();

    /** By id. Probes read it without a lock; an entry is set before its class is defined. */
    private final @Nullable Lookup[][] lookups = new Lookup[Counters.MOST_IDS >>> Counters.PAGE_BITS][];

    private List<ProbedClass> added = new ArrayList<>();
    private long rewritten;
    private long skippedMethods;
    private boolean outOfIds;

    /** Tells the collector what has changed. */
    public interface Reader {
        void added(ProbedClass probed);

        /** Reads the counters of all classes that were added and not removed. */
        void readCounters();

        void removed(ProbedClass probed);

        /** These ids will go to another class, which starts from what they hold now. */
        void freed(int firstId, int ids);
    }

    /** Brings a reader up to date, in the order that lets it see the last counts of an unloaded class. */
    public void update(Reader reader) {
        List<IdSpace.Range> unloaded = IdSpace.INSTANCE.takeUnloaded();
        for (ProbedClass probed : takeAdded()) {
            reader.added(probed);
        }
        reader.readCounters();
        for (IdSpace.Range range : unloaded) {
            ProbedClass probed = remove(range.first());
            if (probed != null) {
                reader.removed(probed);
            }
            reader.freed(range.first(), range.length());
            IdSpace.INSTANCE.free(range);
        }
    }

    public @Nullable Lookup lookup(int id) {
        @Nullable Lookup[] page = lookups[id >>> Counters.PAGE_BITS];
        return page == null ? null : page[id & IN_PAGE];
    }

    public synchronized long rewrittenClasses() {
        return rewritten;
    }

    public synchronized long skippedMethods() {
        return skippedMethods;
    }

    public synchronized List<Skipped> skipped() {
        return new ArrayList<>(skipped.values());
    }

    public synchronized boolean isOutOfIds() {
        return outOfIds;
    }

    synchronized void add(ProbedClass probed) {
        if (byFirstId.putIfAbsent(probed.firstId(), probed) == null) {
            added.add(probed);
            rewritten++;
            setLookups(probed, true);
        }
    }

    synchronized void skip(String className, String method, String reason) {
        if (skipped.size() >= MOST_SKIPPED_LISTED
                || skipped.putIfAbsent(className + "." + method + " " + reason, new Skipped(className, method, reason))
                        == null) {
            skippedMethods++;
        }
    }

    synchronized void ranOutOfIds() {
        outOfIds = true;
    }

    private synchronized List<ProbedClass> takeAdded() {
        List<ProbedClass> taken = added;
        added = new ArrayList<>();
        return taken;
    }

    private synchronized @Nullable ProbedClass remove(int firstId) {
        ProbedClass probed = byFirstId.remove(firstId);
        if (probed != null) {
            setLookups(probed, false);
        }
        return probed;
    }

    private void setLookups(ProbedClass probed, boolean present) {
        for (ProbedSite site : probed.sites()) {
            if (site.target != null) {
                int id = probed.firstId() + site.details;
                if (lookups[id >>> Counters.PAGE_BITS] == null) {
                    lookups[id >>> Counters.PAGE_BITS] = new Lookup[IN_PAGE + 1];
                }
                lookups[id >>> Counters.PAGE_BITS][id & IN_PAGE] = present ? new Lookup(probed, site) : null;
            }
        }
    }
}
