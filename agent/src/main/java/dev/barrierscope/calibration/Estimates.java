package dev.barrierscope.calibration;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.CollectorWork;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Multiplies counts by calibrated costs. The product is too rough for one site, so sites are only ranked by it. */
public final class Estimates {
    // These span the ratios of measured to estimated time for the load barrier, and for both barriers together, in the
    // check that docs/calibration.md describes.
    static final double LOW_FACTOR = 0.85;
    static final double HIGH_FACTOR = 1.7;
    private static final String ACCURACY = "On four workloads, counts times costs were from 40% below to 12% above the"
            + " measured time of a load barrier, which this range allows for; for a store barrier they were up to 87%"
            + " below a noisy measurement.";

    /** The weights of other sites, such as allocations, are on about this scale. */
    private static final double WEIGHT_PER_SECOND = 1e9;

    private static final String COMMAND = "`java -jar barrierscope.jar calibrate --collectors ";

    private Estimates() {}

    /** The profile with its estimated barrier time, or with a note on how to get one. */
    public static Profile addTo(Profile profile) {
        Totals totals = profile.totals();
        // Epsilon has no paths, and neither has a run that counts no stores.
        return totals == null || totals.paths().isEmpty()
                ? profile
                : addTo(profile, totals, CalibrationFolder.ofUser());
    }

    static Profile addTo(Profile profile, Totals totals, CalibrationFolder folder) {
        Mode mode = new Mode(
                profile.jvm().collector(), Boolean.TRUE.equals(profile.jvm().generational()));
        String advice = "run " + COMMAND + mode.collector() + "` on this machine and JDK";
        try {
            Calibration calibration = folder.find(mode);
            if (calibration != null) {
                return estimate(profile, new Prices(calibration, totals.paths().keySet()), mode);
            }
            return with(profile, null, profile.sites(), "for an estimate of the time in barriers, " + advice);
        } catch (IOException e) {
            return with(
                    profile, null, profile.sites(), "no estimate of barrier time: " + e.getMessage() + "; " + advice);
        }
    }

    private static Profile estimate(Profile profile, Prices prices, Mode mode) {
        double low = 0;
        double high = 0;
        List<Site> ranked = new ArrayList<>(profile.sites().size());
        for (Site site : profile.sites()) {
            Prices.Range range = prices.of(site);
            if (range == null) {
                ranked.add(site);
            } else {
                low += range.low();
                high += range.high();
                double barrier = (range.low() + range.high()) / 2 * WEIGHT_PER_SECOND;
                ranked.add(weighed(site, Math.round(barrier + collectorWork(site))));
            }
        }
        ranked.sort(new HeaviestFirst());
        String accuracy = ACCURACY;
        if (!prices.coversLoads() && !mode.loadBarriers().isEmpty()) {
            accuracy += " It leaves out load barriers, of which this run has no paths.";
        }
        if (prices.coversLoads() && !profile.run().paths().equals("sampled")) {
            accuracy += " It prices all loads from fields and short arrays as fast; paths=sampled finds the slow ones.";
        }
        if (!prices.unpriced().isEmpty()) {
            String names = prices.unpriced().toString();
            accuracy += " It prices " + names.substring(1, names.length() - 1) + " as fast, for want of a cost.";
        }
        return with(
                profile,
                new BarrierTime(Basis.ESTIMATED, low * LOW_FACTOR, high * HIGH_FACTOR, accuracy),
                ranked,
                null);
    }

    /** No calibration measures this, yet it is most of what a store of a young object into an old one costs. */
    private static double collectorWork(Site site) {
        double work = 0;
        if (site.paths() != null) {
            for (Map.Entry<BarrierPath, Long> taken : site.paths().entrySet()) {
                work += taken.getValue() * CollectorWork.of(taken.getKey());
            }
            if (site.oldToYoung() != null && site.paths().containsKey(BarrierPath.CARD_MARK)) {
                work += site.oldToYoung() * CollectorWork.OLD_TO_YOUNG;
            }
        }
        return work;
    }

    private static Profile with(Profile p, @Nullable BarrierTime time, List<Site> sites, @Nullable String note) {
        List<String> notes = new ArrayList<>(p.notes());
        if (note != null) {
            notes.add(note);
        }
        return new Profile(
                p.formatVersion(),
                p.jvm(),
                p.run(),
                p.classes(),
                p.skipped(),
                p.totals(),
                time,
                p.gc(),
                p.distributions(),
                p.timeline(),
                p.stacks(),
                notes,
                sites);
    }

    private static Site weighed(Site s, long weight) {
        return new Site(
                s.className(),
                s.method(),
                s.descriptor(),
                s.index(),
                s.line(),
                s.op(),
                s.type(),
                s.field(),
                s.count(),
                s.bytes(),
                s.tlabRefills(),
                s.outsideTlab(),
                s.paths(),
                s.pathBasis(),
                s.pathError(),
                s.oldToYoung(),
                s.sameValue(),
                weight,
                null);
    }

    private static final class HeaviestFirst implements Comparator<Site> {
        @Override
        public int compare(Site a, Site b) {
            return Long.compare(b.weight(), a.weight());
        }
    }
}
