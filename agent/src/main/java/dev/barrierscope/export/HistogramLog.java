package dev.barrierscope.export;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.HistogramLogReader;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/**
 * The text of an HdrHistogram interval log. When it outgrows its limit, older intervals are joined into longer ones, so
 * the intervals of a tag always add up to the whole window.
 */
final class HistogramLog implements JsonFiles.Content {
    private static final int MOST_BYTES = 1024 * 1024;
    private static final String NANOSECONDS = "_nanoseconds";

    /** Times are seconds into the window; there is a line for each tag that had values. */
    private record Interval(double start, double end, String lines) {}

    private final int mostBytes;
    private final List<Interval> intervals = new ArrayList<>();
    private final Map<String, Histogram> logged = new HashMap<>();
    private long startMillis;
    private double loggedUntil;

    HistogramLog() {
        this(MOST_BYTES);
    }

    HistogramLog(int mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Adds an interval with what is new in these cumulative histograms. */
    void add(Snapshot snapshot) {
        Profile.Run run = snapshot.profile().run();
        if (run.startMillis() != startMillis) {
            startMillis = run.startMillis();
            loggedUntil = 0;
            intervals.clear();
            logged.clear();
        }
        Map<String, Histogram> gains = new TreeMap<>();
        for (Series series : snapshot.histograms()) {
            Histogram now = series.histogram();
            Histogram before = logged.put(series.measure() + " " + series.label(), now);
            if (now.getTotalCount() > (before == null ? 0 : before.getTotalCount())) {
                addGain(gains, tag(series), now, before);
            }
        }
        if (!gains.isEmpty()) {
            intervals.add(encode(loggedUntil, run.seconds(), gains));
        }
        loggedUntil = run.seconds();
        while (intervals.size() > 1 && bytes() > mostBytes) {
            joinTwo();
        }
    }

    @Override
    public void writeTo(Writer out) throws IOException {
        // HistogramLogWriter's own header prints a Date, which would fix the application's default time zone.
        String start = BigDecimal.valueOf(startMillis, 3).toPlainString() + " (seconds since epoch)]\n";
        out.write("#[Histogram log format version 1.3]\n#[StartTime: " + start + "#[BaseTime: " + start);
        out.write("\"StartTimestamp\",\"Interval_Length\",\"Interval_Max\",\"Interval_Compressed_Histogram\"\n");
        for (Interval interval : intervals) {
            out.write(interval.lines());
        }
    }

    /** Such as {@code gc_phase_nanoseconds.Object_Copy}: it names the recorded unit, and has no spaces or commas. */
    private static String tag(Series series) {
        String name = series.measure().toString().replace("_seconds", NANOSECONDS);
        return series.label() == null ? name : name + "." + series.label().replaceAll("[^\\w()-]+", "_");
    }

    private static void addGain(Map<String, Histogram> gains, String tag, Histogram now, @Nullable Histogram before) {
        Histogram gain = gains.get(tag);
        if (gain == null) {
            gain = new Histogram(now.getNumberOfSignificantValueDigits());
            gains.put(tag, gain);
        }
        for (HistogramIterationValue step : now.recordedValues()) {
            long value = step.getValueIteratedTo();
            long earlier = before == null || value > before.getMaxValue() ? 0 : before.getCountAtValue(value);
            if (step.getCountAtValueIteratedTo() > earlier) {
                gain.recordValueWithCount(value, step.getCountAtValueIteratedTo() - earlier);
            }
        }
    }

    private static Interval encode(double start, double end, Map<String, Histogram> byTag) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        HistogramLogWriter writer = new HistogramLogWriter(lines);
        for (Map.Entry<String, Histogram> entry : byTag.entrySet()) {
            entry.getValue().setTag(entry.getKey());
            // By convention, the column of maxima shows times in milliseconds.
            writer.outputIntervalHistogram(
                    start, end, entry.getValue(), entry.getKey().contains(NANOSECONDS) ? 1e6 : 1);
        }
        writer.close();
        return new Interval(start, end, lines.toString(US_ASCII));
    }

    private long bytes() {
        long bytes = 0;
        for (Interval interval : intervals) {
            bytes += interval.lines().length();
        }
        return bytes;
    }

    /** Joins the neighbours that are shortest for their age, which keeps the recent past in the finest detail. */
    private void joinTwo() {
        int first = 0;
        for (int i = 1; i < intervals.size() - 1; i++) {
            if (lengthForAge(i) < lengthForAge(first)) {
                first = i;
            }
        }
        Interval older = intervals.get(first);
        Interval newer = intervals.remove(first + 1);
        Map<String, Histogram> joined = new TreeMap<>();
        byte[] lines = (older.lines() + newer.lines()).getBytes(US_ASCII);
        try (HistogramLogReader reader = new HistogramLogReader(new ByteArrayInputStream(lines))) {
            while (reader.nextIntervalHistogram() instanceof Histogram part) {
                addGain(joined, part.getTag(), part, null);
            }
        }
        intervals.set(first, encode(older.start(), newer.end(), joined));
    }

    private double lengthForAge(int first) {
        double start = intervals.get(first).start();
        return (intervals.get(first + 1).end() - start) / (loggedUntil - start);
    }
}
