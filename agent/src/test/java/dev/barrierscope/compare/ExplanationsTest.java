package dev.barrierscope.compare;

import static dev.barrierscope.compare.Figure.COLLECTOR_CPU;
import static dev.barrierscope.compare.Figure.CPU;
import static dev.barrierscope.compare.Figure.JIT_CPU;
import static dev.barrierscope.compare.Figure.PAUSE_CPU;
import static dev.barrierscope.compare.Figure.WALL;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Site;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The barrier time from the runs with probes, which do a quarter of the work in the same time. */
class ExplanationsTest {
    private final Seeded runs = new Seeded(0, 0);

    @TempDir
    Path out;

    @Test
    void scalesTheEstimateToATimedRunsWorkAndNamesWhoLacksOne() throws IOException {
        add("Calibrated", new BarrierTime(Basis.ESTIMATED, 1, 2, ""));
        add("Other", null);
        Comparison comparison = runs.compare(Seeded.settings(List.of(), List.of(), false, out, "ops:count:x"));
        assertThat(comparison.results().get(0).split().barrierTime())
                .isEqualTo(new BarrierTime(Basis.ESTIMATED, 4, 8, ""));
        assertThat(comparison.notes()).anyMatch(note -> note.startsWith("Barrier time is not estimated for Other."));
        assertThat(TextReport.lines(comparison, out))
                .anyMatch(line -> line.matches(".*putVal:631, \\d+% card_enqueue.*"));
    }

    @Test
    void givesNoEstimateWhereTheWorkIsUnknown() throws IOException {
        add("A", new BarrierTime(Basis.ESTIMATED, 1, 2, ""));
        add("B", new BarrierTime(Basis.ESTIMATED, 1, 2, ""));
        Comparison comparison = runs.compare(Seeded.settings(List.of(), List.of(), false, out));
        assertThat(comparison.results()).allMatch(result -> result.split().barrierTime() == null);
        assertThat(comparison.notes()).anyMatch(note -> note.contains("it takes a --score or --equal-work"));
    }

    @Test
    void tellsSitesOfOneLineApartAndShowsNoTinyEstimateAsZero() throws IOException {
        add("A", new BarrierTime(Basis.ESTIMATED, 0.001, 0.002, ""));
        JsonObject profile =
                JsonParser.parseString(Files.readString(out.resolve("A"))).getAsJsonObject();
        JsonObject site = profile.getAsJsonArray("sites").get(0).getAsJsonObject();
        JsonArray twins = new JsonArray();
        for (int index : List.of(7, 8)) {
            site.addProperty("index", index);
            twins.add(site.deepCopy());
        }
        profile.add("sites", twins);
        JsonFiles.write(out.resolve("A"), profile);

        assertThat(String.join(
                        "\n", TextReport.lines(runs.compare(Seeded.settings(List.of(), List.of(), true, out)), out)))
                .contains("putVal:631 #7", "putVal:631 #8", "under 0.01");
    }

    @Test
    void onlyWhatTheEstimatePricesIsBehindTheBarrierTime() {
        assertThat(Stream.of("arraycopy", "arraystore", "arrayload", "clone"))
                .filteredOn(op -> Explanations.hasBarrier(
                        JsonFiles.GSON.fromJson("{\"op\": \"" + op + "\"}", Site.class), Collector.SERIAL))
                .containsExactly("arraystore");
    }

    private void add(String name, BarrierTime estimate) throws IOException {
        Map<Figure, Double> figures = Map.of(WALL, 10.0, CPU, 15.0, PAUSE_CPU, 1.0, COLLECTOR_CPU, 1.0, JIT_CPU, 1.0);
        runs.add(name, Contestant.Role.DEFAULT, figures, Map.of("ops", 1000.0));
        try (InputStream in = getClass().getResourceAsStream("/dev/barrierscope/report/profile.json")) {
            JsonObject profile = JsonParser.parseString(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .getAsJsonObject();
            profile.add("barrierTime", JsonFiles.GSON.toJsonTree(estimate));
            JsonFiles.write(out.resolve(name), profile);
        }
        runs.trials.add(new Trial(
                name, Trial.EXPLAINING, Status.OK, null, name, 10, null, figures, Map.of("ops", 250.0), null));
    }
}
