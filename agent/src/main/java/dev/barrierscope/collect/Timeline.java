package dev.barrierscope.collect;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Profile.Moment;
import dev.barrierscope.model.Totals;
import dev.barrierscope.options.CountLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The probes' running totals over the window. It thins out as it grows, and where taking a moment is costly. */
final class Timeline {
    private static final int MOST_MOMENTS = 600;

    /** Moments take at most one part in so many of one processor's time. */
    private static final int COST_RATIO = 400;

    private final long start = System.nanoTime();
    private final CountLevel level;
    private List<Moment> moments = new ArrayList<>();
    private long spacingNanos = 900_000_000;
    private long due = start;

    Timeline(CountLevel level) {
        this.level = level;
    }

    boolean isDue() {
        return System.nanoTime() - due >= 0;
    }

    void add(Totals totals, long costNanos) {
        moments.add(moment(totals));
        if (moments.size() == MOST_MOMENTS) {
            List<Moment> thinned = new ArrayList<>();
            for (int i = 1; i < MOST_MOMENTS; i += 2) {
                thinned.add(moments.get(i));
            }
            moments = thinned;
            spacingNanos *= 2;
        }
        // The first rounds are slow only because they are interpreted.
        long pause = Math.min(costNanos * COST_RATIO, moments.size() * spacingNanos);
        due = System.nanoTime() + Math.max(spacingNanos, pause);
    }

    /** All moments, ending with the present one. */
    List<Moment> upTo(Totals now) {
        List<Moment> all = new ArrayList<>(moments);
        all.add(moment(now));
        return all;
    }

    private Moment moment(Totals totals) {
        Long slowPaths = null;
        for (Map.Entry<BarrierPath, Long> path : totals.paths().entrySet()) {
            if (path.getKey().isSlow()) {
                slowPaths = path.getValue() + (slowPaths == null ? 0 : slowPaths);
            }
        }
        return new Moment(
                (System.nanoTime() - start) / 1e9,
                level.covers(CountLevel.REFERENCES) ? totals.referenceLoads() : null,
                level.covers(CountLevel.STORES) ? totals.referenceStores() : null,
                totals.allocationCount(),
                slowPaths,
                totals.tlabRefills());
    }
}
