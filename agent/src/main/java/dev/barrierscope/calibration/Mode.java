package dev.barrierscope.calibration;

import static dev.barrierscope.model.BarrierPath.CARD_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.CARD_MARK;
import static dev.barrierscope.model.BarrierPath.CARD_SAME_REGION;
import static dev.barrierscope.model.BarrierPath.LOAD_FAST;
import static dev.barrierscope.model.BarrierPath.LOAD_SLOW;
import static dev.barrierscope.model.BarrierPath.SATB_BUFFER_FULL;
import static dev.barrierscope.model.BarrierPath.SATB_INACTIVE;
import static dev.barrierscope.model.BarrierPath.STORE_FAST;
import static dev.barrierscope.model.BarrierPath.STORE_SLOW;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Collector;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A collector with or without generations, which decides its barriers. A barrier is the set of its paths. */
public record Mode(Collector collector, boolean generational) {
    /** The modes that a collector has on some release. */
    public static List<Mode> of(Collector collector) {
        return switch (collector) {
            case SERIAL, PARALLEL, G1 -> List.of(new Mode(collector, true));
            case ZGC, SHENANDOAH -> List.of(new Mode(collector, false), new Mode(collector, true));
            case EPSILON, UNKNOWN -> List.of();
        };
    }

    List<Set<BarrierPath>> loadBarriers() {
        return isConcurrent() ? List.of(EnumSet.of(LOAD_FAST, LOAD_SLOW)) : List.of();
    }

    List<Set<BarrierPath>> storeBarriers() {
        Set<BarrierPath> satb = EnumSet.range(SATB_INACTIVE, SATB_BUFFER_FULL);
        return switch (collector) {
            case SERIAL, PARALLEL -> List.of(EnumSet.of(CARD_MARK));
            case G1 -> List.of(satb, EnumSet.range(CARD_SAME_REGION, CARD_BUFFER_FULL));
            case ZGC -> generational ? List.of(EnumSet.of(STORE_FAST, STORE_SLOW)) : List.of();
            case SHENANDOAH -> generational ? List.of(satb, EnumSet.of(CARD_MARK)) : List.of(satb);
            case EPSILON, UNKNOWN -> List.of();
        };
    }

    Set<BarrierPath> paths() {
        Set<BarrierPath> paths = EnumSet.noneOf(BarrierPath.class);
        loadBarriers().forEach(paths::addAll);
        storeBarriers().forEach(paths::addAll);
        return paths;
    }

    /** The name in prose. */
    public String title() {
        return (generational && isConcurrent() ? "generational " : "") + collector.title();
    }

    /** The name in files. */
    String id() {
        return collector + (generational && isConcurrent() ? "-generational" : "");
    }

    private boolean isConcurrent() {
        return collector == Collector.ZGC || collector == Collector.SHENANDOAH;
    }
}
