package dev.barrierscope.collect;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.SnapshotSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/** Chooses the sites that a scrape lists: those that cost most of late, so that start-up code gives up its places. */
final class HotSites {
    private static final double HALF_LIFE_NANOS = 5e9;

    /** A newcomer has to be this much hotter than a listed site, so that series do not come and go with noise. */
    private static final double INCUMBENT_BONUS = 1.5;

    private record Candidate(Tally tally, double heat) {}

    private final PriorityQueue<Candidate> coolestFirst =
            new PriorityQueue<>(Comparator.comparingDouble(Candidate::heat));
    private Set<Tally> listed = new HashSet<>();
    private long lastRound = System.nanoTime();
    private double cooling;

    void beginRound() {
        long now = System.nanoTime();
        cooling = Math.pow(0.5, (now - lastRound) / HALF_LIFE_NANOS);
        lastRound = now;
        coolestFirst.clear();
    }

    /** The weight is the site's since the measurement began. */
    void consider(Tally tally, double weight) {
        tally.heat = tally.heat * cooling + Math.max(0, weight - tally.weightSeen);
        tally.weightSeen = Math.max(weight, tally.weightSeen);
        double heat = tally.exported != null && listed.contains(tally) ? tally.heat * INCUMBENT_BONUS : tally.heat;
        Candidate coolest = coolestFirst.size() < SnapshotSource.LIVE_SITES ? null : coolestFirst.peek();
        if (heat > (coolest == null ? 0 : coolest.heat())) {
            coolestFirst.add(new Candidate(tally, heat));
            if (coolest != null) {
                coolestFirst.remove();
            }
        }
    }

    /** Hottest first. */
    List<Site> endRound(SiteFigures figures) {
        List<Site> sites = new ArrayList<>();
        listed = new HashSet<>();
        for (Candidate next = coolestFirst.poll(); next != null; next = coolestFirst.poll()) {
            Tally tally = next.tally();
            Site now = figures.describe(tally.site, tally.values);
            tally.exported = tally.exported == null ? now : atLeast(now, tally.exported);
            listed.add(tally);
            sites.add(0, tally.exported);
        }
        return sites;
    }

    /** Counters must never fall, though a sampled figure may when its sample grows. */
    private static Site atLeast(Site now, Site earlier) {
        Map<BarrierPath, Long> paths = now.paths();
        if (paths != null && earlier.paths() != null) {
            Map<BarrierPath, Long> raised = new EnumMap<>(paths);
            earlier.paths()
                    .forEach((path, floor) -> raised.computeIfPresent(path, (unused, count) -> Math.max(count, floor)));
            paths = raised;
        }
        return new Site(
                now.className(),
                now.method(),
                now.descriptor(),
                now.index(),
                now.line(),
                now.op(),
                now.type(),
                now.field(),
                now.count(),
                now.bytes(),
                now.tlabRefills(),
                now.outsideTlab(),
                paths,
                now.pathBasis(),
                now.pathError(),
                null,
                null,
                now.weight(),
                null);
    }
}
