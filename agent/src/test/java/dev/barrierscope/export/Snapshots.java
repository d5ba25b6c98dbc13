package dev.barrierscope.export;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Measure;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Snapshot;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** Made-up snapshots, written as JSON so that each test names only the fields that it is about. */
final class Snapshots {
    private static final String BARE = """
            {formatVersion: 1, jvm: {version: '25.0.3', collector: g1, maxHeapBytes: 1024},
             run: {startMillis: 1800000000500, seconds: 10, count: references, paths: observed, labels: {}},
             classes: {rewritten: 3, skippedMethods: 0, limitsPassed: []}, stacks: [], sites: []}""";

    private Snapshots() {}

    /** The fields replace those of a profile that has no figures. */
    static Snapshot of(String fields, Series... histograms) {
        JsonObject json = JsonParser.parseString(BARE).getAsJsonObject();
        json.asMap()
                .putAll(JsonParser.parseString("{" + fields + "}")
                        .getAsJsonObject()
                        .asMap());
        return new Snapshot(JsonFiles.GSON.fromJson(json, Profile.class), List.of(histograms));
    }

    static Series series(Measure measure, String label, long... values) {
        Histogram histogram = new Histogram(2);
        LongStream.of(values).forEach(histogram::recordValue);
        return new Series(measure, label, histogram, LongStream.of(values).sum());
    }

    static String site(String className, int index, long count, String more) {
        return "{class: " + JsonFiles.GSON.toJson(className) + ", method: put, descriptor: '()V', index: " + index
                + ", line: 41, op: putfield, type: reference, count: " + count + more + "}";
    }

    static String sites(int count, String more) {
        return IntStream.range(0, count)
                .mapToObj(i -> site("com.acme.Cache" + i, 0, i, more))
                .collect(Collectors.joining(",", "sites: [", "]"));
    }
}
