package dev.barrierscope.collect;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Lane;
import dev.barrierscope.runtime.LaneMemory;
import dev.barrierscope.runtime.Timings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The counters that belong to no site: the probes' histograms, and two totals of bytes. */
final class Histograms {
    private static final List<String> EVENT_NAMES = List.of(
            "tlab_refill",
            "outside_tlab",
            BarrierPath.SATB_BUFFER_FULL.toString(),
            BarrierPath.CARD_BUFFER_FULL.toString(),
            BarrierPath.LOAD_SLOW.toString(),
            BarrierPath.STORE_SLOW.toString());

    private static final int FIRST_SIZE_SLOT = Lane.SIZES / Long.BYTES;
    private static final int SIGNIFICANT_DIGITS = 2;

    /** By id. */
    private final long[] counters;

    private final long[] arraySizes;
    private final Map<Integer, Long> objectSizes;

    Histograms() {
        counters = new long[Timings.FIRST_SITE_ID];
        arraySizes = new long[LaneMemory.SLOTS_PER_PAGE - FIRST_SIZE_SLOT];
        objectSizes = new HashMap<>();
    }

    static String eventName(int event) {
        return EVENT_NAMES.get(event);
    }

    void add(Readings readings) {
        for (int id = 0; id < counters.length; id++) {
            counters[id] += readings.take(id);
        }
        for (int bucket = 0; bucket < arraySizes.length; bucket++) {
            arraySizes[bucket] += readings.takeSlot(FIRST_SIZE_SLOT + bucket);
        }
    }

    void addObjects(int size, long count) {
        objectSizes.put(size, objectSizes.getOrDefault(size, 0L) + count);
    }

    /** A copy of what was added since the earlier copy, or of everything. */
    Histograms since(@Nullable Histograms earlier) {
        Histograms copy = new Histograms();
        for (int id = 0; id < counters.length; id++) {
            copy.counters[id] = counters[id] - (earlier == null ? 0 : earlier.counters[id]);
        }
        for (int bucket = 0; bucket < arraySizes.length; bucket++) {
            copy.arraySizes[bucket] = arraySizes[bucket] - (earlier == null ? 0 : earlier.arraySizes[bucket]);
        }
        for (Map.Entry<Integer, Long> size : objectSizes.entrySet()) {
            copy.objectSizes.put(
                    size.getKey(),
                    size.getValue() - (earlier == null ? 0 : earlier.objectSizes.getOrDefault(size.getKey(), 0L)));
        }
        return copy;
    }

    /** The memory that probed sites took from the heap: new TLABs, and objects outside them. */
    long bytesTaken() {
        return counters[Timings.TLAB_SIZE * Timings.IDS] + counters[Timings.OUTSIDE_TLAB_BYTES];
    }

    /** The mean of those that probed sites took; without any, a guess. */
    long usualTlabBytes() {
        int sum = Timings.TLAB_SIZE * Timings.IDS;
        long tlabs = 0;
        for (int bucket = sum + 1; bucket < sum + Timings.IDS; bucket++) {
            tlabs += counters[bucket];
        }
        return tlabs == 0 ? 1 << 20 : counters[sum] / tlabs;
    }

    /** What rewriting classes has allocated on the application's threads. */
    long agentBytes() {
        return counters[Timings.AGENT_BYTES];
    }

    Series allocationSizes(long totalBytes) {
        Histogram histogram = new Histogram(SIGNIFICANT_DIGITS);
        for (int bucket = 0; bucket < arraySizes.length; bucket++) {
            if (arraySizes[bucket] > 0) {
                histogram.recordValueWithCount(Timings.upperBound(bucket, Allocations.SIZE_BITS), arraySizes[bucket]);
            }
        }
        for (Map.Entry<Integer, Long> size : objectSizes.entrySet()) {
            if (size.getValue() > 0) {
                histogram.recordValueWithCount(size.getKey(), size.getValue());
            }
        }
        return new Series(Measure.ALLOCATION_SIZE_BYTES, null, histogram, totalBytes);
    }

    List<Series> tlabs() {
        return List.of(
                series(Measure.TLAB_REFILL_SECONDS, null, Timings.REFILL),
                series(Measure.TLAB_SIZE_BYTES, null, Timings.TLAB_SIZE),
                series(Measure.OUTSIDE_TLAB_SECONDS, null, Timings.OUTSIDE_TLAB),
                paused(Timings.REFILL),
                paused(Timings.OUTSIDE_TLAB));
    }

    List<Series> slowPaths(Set<BarrierPath> timed) {
        List<Series> series = new ArrayList<>();
        for (BarrierPath path : timed) {
            int event = EVENT_NAMES.indexOf(path.toString());
            series.add(series(Measure.BARRIER_SLOW_PATH_SECONDS, path.toString(), event));
            series.add(paused(event));
        }
        return series;
    }

    private Series paused(int event) {
        return series(Measure.PAUSED_EVENT_SECONDS, eventName(event), Timings.PAUSED + event);
    }

    private Series series(Measure measure, @Nullable String label, int number) {
        Histogram histogram = new Histogram(SIGNIFICANT_DIGITS);
        int first = number * Timings.IDS + 1;
        for (int bucket = 0; bucket < Timings.IDS - 1; bucket++) {
            if (counters[first + bucket] > 0) {
                long low = bucket == 0 ? 1 : Timings.upperBound(bucket - 1, Timings.PRECISION_BITS) + 1;
                long high = Timings.upperBound(bucket, Timings.PRECISION_BITS);
                histogram.recordValueWithCount((low + high) / 2, counters[first + bucket]);
            }
        }
        return new Series(measure, label, histogram, counters[first - 1]);
    }
}
