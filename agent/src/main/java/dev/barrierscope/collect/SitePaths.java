package dev.barrierscope.collect;

import static dev.barrierscope.model.BarrierPath.CARD_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.CARD_MARK;
import static dev.barrierscope.model.BarrierPath.CARD_SAME_REGION;
import static dev.barrierscope.model.BarrierPath.LOAD_FAST;
import static dev.barrierscope.model.BarrierPath.LOAD_SLOW;
import static dev.barrierscope.model.BarrierPath.SATB_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.SATB_INACTIVE;
import static dev.barrierscope.model.BarrierPath.STORE_FAST;
import static dev.barrierscope.model.BarrierPath.STORE_SLOW;

import dev.barrierscope.barrier.Barrier;
import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Site;
import dev.barrierscope.rewrite.ProbedSite;
import dev.barrierscope.runtime.Queues;
import dev.barrierscope.runtime.Samples;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out one site's paths from its counters. It is reused from site to site, since a scrape visits them all. */
@SuppressWarnings("EnumOrdinal") // Ordinals index the counters, and are never saved.
final class SitePaths {
    static final BarrierPath[] PATHS = BarrierPath.values();

    // Two figures that are sampled like paths, and follow them in the arrays.
    static final int OLD_TO_YOUNG = PATHS.length;
    static final int SAME_VALUE = PATHS.length + 1;
    static final int FIGURES = PATHS.length + 2;

    static final double Z_95 = 1.96;

    /** The first and last path of each store barrier; a store takes one path of each that its collector has. */
    private static final BarrierPath[][] STORE_BARRIERS = {
        {SATB_INACTIVE, SATB_BUFFER_FULL}, {CARD_SAME_REGION, CARD_BUFFER_FULL}, {STORE_FAST, STORE_SLOW}
    };

    /** Bits of the figures that the site has. */
    int known;

    final long[] counts = new long[FIGURES];

    /** Half the 95% interval; zero unless sampled. */
    final double[] errors = new double[FIGURES];

    /** For totals: adding up the sites' intervals would count their allowance for few samples many times over. */
    final double[] variances = new double[FIGURES];

    /** Bits of the sampled figures that the site should have, but got no sample for. */
    int missed;

    /** What the sample alone says of the observed paths; a full buffer looks like an enqueue to it. */
    final long[] checkCounts = new long[FIGURES];

    final double[] checkErrors = new double[FIGURES];

    private final PathModel model;
    private final @Nullable Basis[] bases = new Basis[PATHS.length];

    SitePaths(PathModel model) {
        this.model = model;
        for (BarrierPath path : PATHS) {
            bases[path.ordinal()] = model.bases.get(path);
        }
    }

    boolean has(int figure) {
        return (known & (1 << figure)) != 0;
    }

    long count(BarrierPath path) {
        return counts[path.ordinal()];
    }

    void compute(ProbedSite site, long[] values) {
        if ((known | missed) != 0) {
            Arrays.fill(counts, 0);
            Arrays.fill(errors, 0);
            Arrays.fill(variances, 0);
            Arrays.fill(checkCounts, 0);
            Arrays.fill(checkErrors, 0);
        }
        known = 0;
        missed = 0;
        long count = values[0];
        if (model.marksCards && site.op.isStore() && site.type.equals(Site.REFERENCE)) {
            set(CARD_MARK.ordinal(), count, 0);
        }
        if (site.detail.isObserved()) {
            observed(count, values);
        }
        if (site.detail.isSampledStore()) {
            sampledStore(count, values);
        } else if (site.detail == ProbedSite.Detail.SAMPLED_LOAD) {
            long samples = detail(values, ProbedSite.LOAD_SAMPLES);
            long slow = detail(values, ProbedSite.SLOW_LOAD_SAMPLES);
            scale(LOAD_SLOW.ordinal(), slow, samples, count);
            scale(LOAD_FAST.ordinal(), samples - slow, samples, count);
        } else if (site.detail == ProbedSite.Detail.LONG_ARRAY_LOAD && detail(values, ProbedSite.LOAD_SAMPLES) > 0) {
            // How many of the site's loads were from long arrays is not counted, so each sample stands for the
            // interval.
            long slow = detail(values, ProbedSite.SLOW_LOAD_SAMPLES);
            set(
                    LOAD_SLOW.ordinal(),
                    Math.min(count, slow * Samples.LOAD_INTERVAL),
                    Z_95 * Math.sqrt(slow + 2.0) * Samples.LOAD_INTERVAL);
            variances[LOAD_SLOW.ordinal()] = (double) slow * Samples.LOAD_INTERVAL * Samples.LOAD_INTERVAL;
        }
    }

    private void observed(long count, long[] values) {
        int id = 0;
        for (Barrier.Observed queue : model.queues) {
            set(queue.enqueue().ordinal(), detail(values, id + Queues.ENQUEUED), 0);
            set(queue.bufferFull().ordinal(), count(queue.bufferFull()) + detail(values, id + Queues.BUFFER_FULL), 0);
            id += Queues.IDS_PER_QUEUE;
        }
        if (bases[STORE_FAST.ordinal()] == Basis.OBSERVED) {
            set(STORE_FAST.ordinal(), Math.max(0, count - count(STORE_SLOW)), 0);
        }
    }

    /** The observed paths are exact, so the sample only shares out what they leave of the count. */
    private void sampledStore(long count, long[] values) {
        long samples = detail(values, ProbedSite.SAMPLES);
        for (BarrierPath[] barrier : STORE_BARRIERS) {
            long restOfCount = count;
            long restOfSamples = samples;
            for (int path = barrier[0].ordinal(); path <= barrier[1].ordinal(); path++) {
                if (bases[path] == Basis.OBSERVED) {
                    long hits = detail(values, ProbedSite.SAMPLED_PATHS + path);
                    restOfCount -= counts[path];
                    restOfSamples -= hits;
                    checkCounts[path] = samples == 0 ? 0 : Math.round((double) hits / samples * count);
                    checkErrors[path] = samples == 0 ? count : error(hits, samples, count);
                }
            }
            for (int path = barrier[0].ordinal(); path <= barrier[1].ordinal(); path++) {
                if (bases[path] == Basis.SAMPLED) {
                    scale(
                            path,
                            detail(values, ProbedSite.SAMPLED_PATHS + path),
                            restOfSamples,
                            Math.max(0, restOfCount));
                }
            }
        }
        if (model.tellsOldToYoung) {
            scale(OLD_TO_YOUNG, detail(values, ProbedSite.OLD_TO_YOUNG), samples, count);
        }
        scale(SAME_VALUE, detail(values, ProbedSite.SAME_VALUE), samples, count);
    }

    private void scale(int figure, long hits, long samples, long population) {
        if (population == 0) {
            set(figure, 0, 0);
        } else if (samples > 0) {
            long bounded = Math.max(0, Math.min(hits, samples)); // The counters are not read at one instant.
            set(figure, Math.round((double) bounded / samples * population), error(bounded, samples, population));
            double each = (double) population / samples;
            variances[figure] = each * each * bounded * (samples + 1 - bounded) / (samples + 1);
        } else {
            missed |= 1 << figure;
            errors[figure] = population;
        }
    }

    /** The farther end of Wilson's interval, which stays honest for few samples and for shares of 0 and 1. */
    private static double error(long hits, long samples, long population) {
        double share = Math.min(1, (double) hits / samples);
        double z2 = Z_95 * Z_95 / samples;
        double centre = (share + z2 / 2) / (1 + z2);
        double half = Math.sqrt(z2 * share * (1 - share) + z2 * z2 / 4) / (1 + z2);
        return (half + Math.abs(centre - share)) * population;
    }

    private void set(int figure, long count, double error) {
        known |= 1 << figure;
        counts[figure] = count;
        errors[figure] = error;
    }

    private static long detail(long[] values, int id) {
        return values[Tally.DETAILS + id];
    }
}
