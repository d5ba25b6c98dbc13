package dev.barrierscope.collect;

import dev.barrierscope.barrier.Barrier;
import dev.barrierscope.model.Messages;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import dev.barrierscope.rewrite.SiteRegistry;
import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.LaneMemory;
import dev.barrierscope.runtime.Threads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the probes' counters into figures. Callers take turns. */
public final class ProbeReader {
    private static final Comparator<Site> HOTTEST_FIRST = new Comparator<>() {
        @Override
        public int compare(Site a, Site b) {
            return a.weight() != b.weight() ? Long.compare(b.weight(), a.weight()) : Long.compare(b.count(), a.count());
        }
    };

    private final SiteRegistry registry;
    private final PathModel model;
    private final SiteFigures figures;
    private final Stacks stacks;
    private final Messages messages;
    private final Histograms histograms = new Histograms();
    private final Tallies tallies = new Tallies(histograms);
    private final OwnAllocation ownAllocation = new OwnAllocation();
    private final int threadsWithoutLane = Threads.withoutLane();
    private final long threadsBeforeStart = Threads.started();

    private Timeline timeline;
    private @Nullable Histograms beforeWindow;
    private long ownBytesBeforeWindow;
    private long threadsBeforeWindow = threadsBeforeStart;
    private @Nullable HotSites hotSites;
    private @Nullable Sums lastScrape;

    ProbeReader(SiteRegistry registry, PathModel model, Barrier.Weights weights, Stacks stacks, Messages messages) {
        this.registry = registry;
        this.model = model;
        this.figures = new SiteFigures(model, weights);
        this.stacks = stacks;
        this.messages = messages;
        this.timeline = new Timeline(model.plan.level());
    }

    /** Call it once a second. */
    public void tick() {
        stacks.tick();
        if (timeline.isDue()) {
            long start = System.nanoTime();
            registry.update(tallies);
            Sums sums = new Sums(model, figures);
            for (Tally tally : tallies.all()) {
                long[] values = tally.inWindow();
                figures.paths.compute(tally.site, values);
                sums.add(tally.site, values);
            }
            timeline.add(sums.totals(null, null, 0), System.nanoTime() - start);
            classes();
        }
    }

    public boolean hasRewrittenNothing() {
        return registry.rewrittenClasses() == 0;
    }

    public long countersInUse() {
        return Math.min(Counters.slots(), LaneMemory.MOST_SLOTS);
    }

    public void startWindow() {
        registry.update(tallies);
        tallies.startWindow();
        beforeWindow = histograms.since(null);
        ownBytesBeforeWindow = ownAllocation.bytes();
        threadsBeforeWindow = Threads.started();
        timeline = new Timeline(model.plan.level());
        stacks.clear();
    }

    /** For a scrape. The argument is what the whole JVM has allocated in the same time. */
    public ProbeFigures sinceStart(@Nullable Long jvmBytes) {
        registry.update(tallies);
        HotSites hot = hotSites == null ? new HotSites() : hotSites;
        hotSites = hot;
        hot.beginRound();
        Sums sums = new Sums(model, figures);
        for (Tally tally : tallies.all()) {
            figures.paths.compute(tally.site, tally.values);
            sums.add(tally.site, tally.values);
            hot.consider(tally, figures.weight(tally.site, tally.values));
        }
        if (lastScrape != null) {
            sums.keepAtLeast(lastScrape);
        }
        lastScrape = sums;
        long agentBytes = ownAllocation.bytes() + histograms.agentBytes();
        Totals totals = totals(sums, share(sums, histograms, jvmBytes, agentBytes, threadsBeforeStart), agentBytes);
        return new ProbeFigures(
                classes(),
                List.of(),
                totals,
                series(sums, histograms),
                List.of(),
                List.of(),
                List.of(),
                hot.endRound(figures));
    }

    public ProbeFigures window(@Nullable Long jvmBytes) {
        long ownBytes = ownAllocation.bytes() - ownBytesBeforeWindow;
        registry.update(tallies);
        Sums sums = new Sums(model, figures);
        List<Site> sites = new ArrayList<>();
        boolean anyLacksProbes = false;
        for (Tally tally : tallies.all()) {
            long[] values = tally.inWindow();
            if (values[0] > 0) {
                sites.add(figures.describe(tally.site, values));
                sums.add(tally.site, values);
                anyLacksProbes |= tally.site.lacksProbes;
            }
        }
        if (anyLacksProbes) {
            messages.note("some methods are too large for every probe: their sites are counted, but add nothing to"
                    + " the figures that they lack");
        }
        sites.sort(HOTTEST_FIRST);
        Histograms inWindow = beforeWindow == null ? histograms : histograms.since(beforeWindow);
        long agentBytes = ownBytes + inWindow.agentBytes();
        UnprobedShare share = share(sums, inWindow, jvmBytes, agentBytes, threadsBeforeWindow);
        List<String> notes = share != null && share.isHiddenByNewThreads()
                ? List.of("the share of allocation outside probed code is left out: threads took too few TLABs each")
                : List.of();
        Totals totals = totals(sums, share, agentBytes);
        return new ProbeFigures(
                classes(),
                registry.skipped(),
                totals,
                series(sums, inWindow),
                timeline.upTo(totals),
                stacks.list(),
                notes,
                sites);
    }

    private @Nullable UnprobedShare share(
            Sums sums, Histograms of, @Nullable Long jvmBytes, long agentBytes, long threadsBefore) {
        return jvmBytes == null || !figures.seesTlabs
                ? null
                : new UnprobedShare(
                        jvmBytes - agentBytes,
                        sums.allocationBytes(),
                        of.bytesTaken(),
                        sums.slowAllocations(),
                        (Threads.started() - threadsBefore) * of.usualTlabBytes());
    }

    private Totals totals(Sums sums, @Nullable UnprobedShare share, long agentBytes) {
        return sums.totals(
                share == null ? null : share.value(), figures.seesTlabs ? agentBytes : null, Clock.costSeconds());
    }

    private List<Series> series(Sums sums, Histograms of) {
        List<Series> series = new ArrayList<>();
        if (figures.knowsSizes) {
            series.add(of.allocationSizes(sums.allocationBytes()));
        }
        if (figures.seesTlabs) {
            series.addAll(of.tlabs());
        }
        series.addAll(of.slowPaths(model.timed));
        return series;
    }

    private Profile.Classes classes() {
        List<String> limits = new ArrayList<>();
        check(limits, "sites", registry.isOutOfIds(), "further classes are left as they are");
        check(
                limits,
                "counters",
                Counters.slots() > LaneMemory.MOST_SLOTS,
                "code that runs for the first time from now on is missing from the counts");
        check(
                limits,
                "threads",
                Threads.withoutLane() > threadsWithoutLane,
                "some threads are missing from the counts");
        check(
                limits,
                "unloaded_sites",
                tallies.hasFoldedOrphans(),
                "further sites of unloaded classes are added up under (unloaded classes)");
        return new Profile.Classes(registry.rewrittenClasses(), registry.skippedMethods(), limits);
    }

    private void check(List<String> limits, String name, boolean passed, String consequence) {
        if (passed) {
            limits.add(name);
            messages.reduced("past the limit of " + name.replace('_', ' ') + ": " + consequence);
        }
    }
}
