package dev.barrierscope.benchmarks;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The pauses that ended during measurement iterations, from the GC log, which needs no probe.
 *
 * @param measuredSeconds how long those iterations lasted
 */
record Pauses(long count, double seconds, @Nullable Double maxSeconds, double measuredSeconds) {
    /** ZGC logs its pauses as phases. */
    static final String LOG_FLAG = "-Xlog:gc,gc+phases:file=\"%s\":timemillis:filecount=0";

    private static final Pattern PAUSE =
            Pattern.compile("\\[(\\d+)ms] GC\\(\\d+\\) (?:[YyO]: )?Pause .* (\\d+)[.,](\\d+)ms");

    static Pauses between(long startMillis, long stopMillis, List<String> log) {
        DoubleSummaryStatistics seconds = log.stream()
                .map(PAUSE::matcher)
                .filter(Matcher::matches)
                .filter(m -> Long.parseLong(m.group(1)) > startMillis && Long.parseLong(m.group(1)) <= stopMillis)
                .mapToDouble(m -> Double.parseDouble(m.group(2) + "." + m.group(3)) / 1e3)
                .summaryStatistics();
        return new Pauses(
                seconds.getCount(),
                seconds.getSum(),
                seconds.getCount() == 0 ? null : seconds.getMax(),
                (stopMillis - startMillis) / 1e3);
    }

    Pauses plus(Pauses other) {
        Double max = maxSeconds == null || (other.maxSeconds != null && other.maxSeconds > maxSeconds)
                ? other.maxSeconds
                : maxSeconds;
        return new Pauses(count + other.count, seconds + other.seconds, max, measuredSeconds + other.measuredSeconds);
    }
}
