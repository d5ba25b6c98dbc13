package dev.barrierscope.export;

import static dev.barrierscope.export.Snapshots.series;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;

class HistogramLogTest {
    private static final long START = 1_800_000_000_500L;

    @Test
    void eachIntervalHoldsWhatIsNewUnderItsTag() throws IOException {
        HistogramLog log = new HistogramLog();
        Series sizes = series(Measure.TLAB_SIZE_BYTES, null, 64);
        log.add(at(START, 10, sizes, series(Measure.GC_PHASE_SECONDS, "Object Copy,\né", 100)));
        log.add(at(START, 20, sizes, series(Measure.GC_PHASE_SECONDS, "Object Copy,\né", 100, 100, 200)));

        assertThat(read(log).stream().map(HistogramLogTest::describe))
                .containsExactly(
                        "gc_phase_nanoseconds.Object_Copy_ 0-10: 1 up to 100",
                        "tlab_size_bytes 0-10: 1 up to 64",
                        "gc_phase_nanoseconds.Object_Copy_ 10-20: 2 up to 200");
    }

    @Test
    void startsAfreshWithTheWindow() throws IOException {
        HistogramLog log = new HistogramLog();
        log.add(at(START - 30_000, 10, series(Measure.TLAB_SIZE_BYTES, null, 64, 64, 64)));
        log.add(at(START, 4, series(Measure.TLAB_SIZE_BYTES, null, 64)));

        assertThat(read(log).stream().map(HistogramLogTest::describe))
                .containsExactly("tlab_size_bytes 0-4: 1 up to 64");
    }

    @Test
    void staysSmallWithoutLosingAValueOrRecentDetail() throws IOException {
        HistogramLog log = new HistogramLog(8_000);
        Histogram all = new Histogram(2);
        Random random = new Random(7);
        for (int write = 1; write <= 1_000; write++) {
            random.longs(5, 1, 1L << random.nextInt(1, 40)).forEach(all::recordValue);
            log.add(at(START, 10 * write, new Series(Measure.TLAB_REFILL_SECONDS, null, all.copy(), 0)));
        }

        Histogram sum = new Histogram(2);
        long end = START;
        List<Histogram> intervals = read(log);
        for (Histogram interval : intervals) {
            assertThat(interval.getStartTimeStamp()).isEqualTo(end);
            end = interval.getEndTimeStamp();
            sum.add(interval);
        }
        assertThat(sum).isEqualTo(all);
        assertThat(text(log).length()).isLessThan(8_300);
        assertThat(describe(intervals.get(intervals.size() - 1))).contains(" 9990-10000: 5 ");
    }

    private static Snapshot at(long startMillis, int seconds, Series... histograms) {
        return Snapshots.of("run: {startMillis: " + startMillis + ", seconds: " + seconds + "}", histograms);
    }

    private static String describe(Histogram interval) {
        return interval.getTag() + " " + (interval.getStartTimeStamp() - START) / 1_000 + "-"
                + (interval.getEndTimeStamp() - START) / 1_000 + ": " + interval.getTotalCount() + " up to "
                + interval.getMaxValue();
    }

    private static String text(HistogramLog log) throws IOException {
        StringWriter text = new StringWriter();
        log.writeTo(text);
        return text.toString();
    }

    private static List<Histogram> read(HistogramLog log) throws IOException {
        List<Histogram> intervals = new ArrayList<>();
        try (HistogramLogReader reader =
                new HistogramLogReader(new ByteArrayInputStream(text(log).getBytes(US_ASCII)))) {
            while (reader.nextIntervalHistogram() instanceof Histogram interval) {
                intervals.add(interval);
            }
        }
        return intervals;
    }
}
