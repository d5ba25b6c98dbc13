package dev.barrierscope.compare;

import dev.barrierscope.model.Comparison.Interval;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** 95% confidence intervals. */
final class Statistics {
    private Statistics() {}

    /** Student's interval, which stops at zero if no value is below it. */
    static Interval mean(double... values) {
        double mean = StatUtils.mean(values);
        if (values.length < 2) {
            return new Interval(mean, null, null);
        }
        double half = t(values.length - 1) * Math.sqrt(varianceOfMean(values));
        double floor = StatUtils.min(values) >= 0 ? 0 : Double.NEGATIVE_INFINITY;
        return new Interval(mean, Math.max(floor, mean - half), mean + half);
    }

    /** The share by which one mean exceeds another: the delta method, with Welch's degrees of freedom. */
    static Interval increase(double[] before, double[] after) {
        double base = StatUtils.mean(before);
        double ratio = StatUtils.mean(after) / base;
        if (before.length < 2 || after.length < 2) {
            return new Interval(ratio - 1, null, null);
        }
        double a = varianceOfMean(after);
        double b = varianceOfMean(before) * ratio * ratio;
        double half = a + b == 0
                ? 0
                : t((a + b) * (a + b) / (a * a / (after.length - 1) + b * b / (before.length - 1)))
                        * Math.sqrt(a + b)
                        / base;
        return new Interval(ratio - 1, Math.max(-1, ratio - 1 - half), ratio - 1 + half);
    }

    /** The standard deviation over the mean. */
    static double spread(double... values) {
        double mean = StatUtils.mean(values);
        return mean == 0 ? 0 : Math.sqrt(StatUtils.variance(values)) / Math.abs(mean);
    }

    /** Infinite for a single run. */
    static double halfWidth(Interval interval) {
        return interval.high() == null ? Double.POSITIVE_INFINITY : interval.high() - interval.mean();
    }

    static boolean overlap(Interval a, Interval b) {
        return Math.abs(a.mean() - b.mean()) <= halfWidth(a) + halfWidth(b);
    }

    static Interval divide(Interval interval, double by) {
        return new Interval(
                interval.mean() / by,
                interval.low() == null ? null : interval.low() / by,
                interval.high() == null ? null : interval.high() / by);
    }

    private static double varianceOfMean(double[] values) {
        return StatUtils.variance(values) / values.length;
    }

    private static double t(double degreesOfFreedom) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(0.975);
    }
}
