package dev.barrierscope.collect;

import dev.barrierscope.rewrite.ProbedClass;
import dev.barrierscope.rewrite.ProbedSite;
import dev.barrierscope.rewrite.SiteRegistry;
import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Counters;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds what the counters have gained to the tallies of their sites, which outlive the classes. */
final class Tallies implements SiteRegistry.Reader {
    private static final ProbedSite.Method UNLOADED = new ProbedSite.Method("(unloaded classes)", "*", "");

    /** Sites of unloaded classes may take a fiftieth of the heap; further ones are added up by op. */
    private static final long MOST_ORPHANS = Math.min(Runtime.getRuntime().maxMemory() / 50 / 400, 500_000);

    private final Readings readings = new Readings();
    private final Histograms histograms;
    private final Map<Integer, Loaded> classes = new HashMap<>();
    private final Map<ProbedSite, Tally> tallies = new LinkedHashMap<>();
    private long[] gains = new long[256];
    private long orphans;
    private boolean foldedOrphans;

    private static final class Loaded {
        final ProbedClass probed;

        /** Parallel to the sites; null until one has run. */
        @Nullable
        Tally @Nullable [] tallies;

        /** Executions of a {@code new} that were read a moment before its size was known. */
        long @Nullable [] unsized;

        Loaded(ProbedClass probed) {
            this.probed = probed;
        }
    }

    Tallies(Histograms histograms) {
        this.histograms = histograms;
    }

    Collection<Tally> all() {
        return tallies.values();
    }

    boolean hasFoldedOrphans() {
        return foldedOrphans;
    }

    void startWindow() {
        for (Tally tally : tallies.values()) {
            tally.beforeWindow = tally.values.clone();
        }
    }

    @Override
    public void added(ProbedClass probed) {
        classes.put(probed.firstId(), new Loaded(probed));
    }

    @Override
    public void readCounters() {
        readings.read();
        histograms.add(readings);
        for (Loaded loaded : classes.values()) {
            if (takeGains(loaded.probed.firstId(), loaded.probed.ids()) || loaded.unsized != null) {
                addGains(loaded);
            }
        }
    }

    @Override
    public void removed(ProbedClass probed) {
        Loaded loaded = classes.remove(probed.firstId());
        if (loaded != null && loaded.tallies != null) {
            for (Tally tally : loaded.tallies) {
                if (tally != null && --tally.copies == 0) {
                    orphan(tally);
                }
            }
        }
    }

    @Override
    public void freed(int firstId, int ids) {
        takeGains(firstId, ids);
    }

    private boolean takeGains(int firstId, int ids) {
        if (ids > gains.length) {
            gains = new long[ids];
        }
        long any = 0;
        for (int i = 0; i < ids; i++) {
            gains[i] = readings.take(firstId + i);
            any |= gains[i];
        }
        return any != 0;
    }

    private void addGains(Loaded loaded) {
        List<ProbedSite> sites = loaded.probed.sites();
        long[] unsized = loaded.unsized;
        loaded.unsized = null;
        for (int i = 0; i < sites.size(); i++) {
            ProbedSite site = sites.get(i);
            long count = 0;
            for (int term : site.terms) {
                count += gains[term];
            }
            long any = count | (unsized == null ? 0 : unsized[i]);
            for (int detail = 0; detail < site.detail.ids; detail++) {
                any |= gains[site.details + detail];
            }
            if (any == 0) {
                continue;
            }
            long[] values = tally(loaded, i).values;
            values[0] += count;
            for (int detail = 0; detail < site.detail.ids; detail++) {
                values[Tally.DETAILS + detail] += gains[site.details + detail];
            }
            if (site.detail == ProbedSite.Detail.FIXED_SIZE || site.detail == ProbedSite.Detail.FUSED_BUILDER) {
                addObjects(loaded, i, count + (unsized == null ? 0 : unsized[i]), values);
            }
        }
    }

    /** Objects of a fixed size need no counter for their bytes. */
    private void addObjects(Loaded loaded, int index, long count, long[] values) {
        List<ProbedSite> sites = loaded.probed.sites();
        int size = Counters.parameter(loaded.probed.firstId() + sites.get(index).details);
        if (size > 0 && count > 0) {
            values[Tally.DETAILS + Allocations.BYTES] += count * size;
            histograms.addObjects(size, count);
        } else if (size >= 0 && count != 0) {
            if (loaded.unsized == null) {
                loaded.unsized = new long[sites.size()];
            }
            loaded.unsized[index] = count;
        }
    }

    private Tally tally(Loaded loaded, int index) {
        if (loaded.tallies == null) {
            loaded.tallies = new Tally[loaded.probed.sites().size()];
        }
        Tally tally = loaded.tallies[index];
        if (tally == null) {
            int known = tallies.size();
            tally = tallyOf(loaded.probed.sites().get(index));
            if (tally.copies++ == 0 && tallies.size() == known) {
                orphans--;
            }
            loaded.tallies[index] = tally;
        }
        return tally;
    }

    private Tally tallyOf(ProbedSite site) {
        Tally tally = tallies.get(site);
        if (tally == null) {
            tally = new Tally(site);
            tallies.put(site, tally);
        }
        return tally;
    }

    private void orphan(Tally tally) {
        if (orphans < MOST_ORPHANS) {
            orphans++;
            return;
        }
        ProbedSite site = tally.site;
        String type = site.op.isAllocation() ? Object.class.getName() : site.type;
        ProbedSite all = new ProbedSite(UNLOADED, 0, ProbedSite.NO_LINE, site.op, type, null);
        all.detail = site.detail;
        tallies.remove(site);
        tallyOf(all).absorb(tally);
        foldedOrphans = true;
    }
}
