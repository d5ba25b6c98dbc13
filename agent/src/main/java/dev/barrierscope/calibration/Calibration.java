package dev.barrierscope.calibration;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Collector;
import java.util.Map;

/**
 * The contents of a calibration file.
 *
 * @param costs what one access on each path takes beyond an access without that barrier; a path that could not be
 *     measured is absent
 */
public record Calibration(
        int formatVersion,
        String machine,
        String jdk,
        Collector collector,
        boolean generational,
        int rounds,
        Map<BarrierPath, Cost> costs) {

    static final int FORMAT_VERSION = 1;

    /** The median, least and greatest of the rounds. */
    public record Cost(double seconds, double lowSeconds, double highSeconds) {}

    Mode mode() {
        return new Mode(collector, generational);
    }
}
