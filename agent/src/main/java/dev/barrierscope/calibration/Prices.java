package dev.barrierscope.calibration;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prices sites by a calibration. It runs at exit, so it does without lambdas. */
final class Prices {
    private final Map<BarrierPath, Calibration.Cost> costs;
    private final List<Set<BarrierPath>> loadBarriers;
    private final List<Set<BarrierPath>> storeBarriers;
    private final Set<BarrierPath> unpriced = EnumSet.noneOf(BarrierPath.class);

    /** Seconds, if every access of unknown path took the cheapest fast path, and if it took the dearest. */
    record Range(double low, double high) {}

    /** A barrier with no reported path is left out: it may be switched off, or its accesses not counted. */
    Prices(Calibration calibration, Set<BarrierPath> reported) {
        costs = calibration.costs();
        loadBarriers = seen(calibration.mode().loadBarriers(), reported);
        storeBarriers = seen(calibration.mode().storeBarriers(), reported);
    }

    /** Null for a site that passes no priced barrier. */
    @Nullable
    Range of(Site site) {
        List<Set<BarrierPath>> barriers = site.op().isLoad() ? loadBarriers : storeBarriers;
        if (barriers.isEmpty()
                || !site.type().equals(Site.REFERENCE)
                || !(site.op().isLoad() || site.op().isStore())) {
            return null;
        }
        Map<BarrierPath, Long> taken = Objects.requireNonNullElse(site.paths(), Map.of());
        double low = 0;
        double high = 0;
        for (Set<BarrierPath> barrier : barriers) {
            long rest = site.count();
            double known = 0;
            double cheapest = Double.POSITIVE_INFINITY;
            double dearest = 0;
            for (BarrierPath path : barrier) {
                long count = taken.getOrDefault(path, 0L);
                Calibration.Cost cost = costs.get(path);
                if (cost == null) {
                    if (count > 0) {
                        unpriced.add(path);
                    }
                    continue;
                }
                rest -= count;
                known += count * cost.seconds();
                if (!path.isSlow()) {
                    cheapest = Math.min(cheapest, cost.seconds());
                    dearest = Math.max(dearest, cost.seconds());
                }
            }
            low += known + Math.max(0, rest) * Math.min(cheapest, dearest);
            high += known + Math.max(0, rest) * dearest;
        }
        return new Range(low, high);
    }

    /** Paths that sites took but that have no cost, and were priced as fast ones. */
    Set<BarrierPath> unpriced() {
        return unpriced;
    }

    boolean coversLoads() {
        return !loadBarriers.isEmpty();
    }

    private static List<Set<BarrierPath>> seen(List<Set<BarrierPath>> barriers, Set<BarrierPath> reported) {
        List<Set<BarrierPath>> seen = new ArrayList<>();
        for (Set<BarrierPath> barrier : barriers) {
            if (!Collections.disjoint(barrier, reported)) {
                seen.add(barrier);
            }
        }
        return seen;
    }
}
