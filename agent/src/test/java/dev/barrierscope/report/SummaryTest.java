package dev.barrierscope.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryTest {
    private static List<String> lines(Consumer<JsonObject> change) {
        return Summary.lines(Fixture.changed(change));
    }

    private static String text(Consumer<JsonObject> change) {
        return String.join("\n", lines(change));
    }

    @Test
    void givesEachFigureWithItsBasis() {
        assertThat(text(json -> {}))
                .contains(
                        "counted: 30.0M reference loads, 10.0M reference stores, 5.00M allocations",
                        "2.00 GiB at 205 MiB/s (observed), 1.09 GiB in bytecodes (counted)",
                        "45.0% outside probed code (estimated)",
                        "(observed): satb_enqueue 400k, satb_buffer_full 400, card_enqueue 996k",
                        "(sampled): satb_inactive 9.50M +-40.0k",
                        "(estimated): 20.0 ms to 80.0 ms over all threads. These figures were made up",
                        "p50 800 ns, p99 30.0 us, max 200 us",
                        "23.0 ns",
                        "20 pauses took 500 ms (5.0% of the time), longest 60.0 ms",
                        "Object Copy, slowest worker 400 ms, average 250 ms",
                        "after 1.00M card enqueues",
                        "Scan Heap Roots 100 ms",
                        "com.acme.Parser.table (would pass the JIT's size limit)",
                        "note: A note from the agent.")
                .containsSubsequence("HashMap.putVal:631", "Cache.put:42", "Export.buffer:7")
                .doesNotContain("would add", "calibrate");
    }

    @Test
    void leavesOutWhatWasNotMeasured() {
        assertThat(text(json -> {
                    json.remove("totals");
                    json.remove("gc");
                    json.add("sites", new JsonArray());
                }))
                .doesNotContain("counted", "allocated", "pause", "barrier", "hottest");
    }

    @ParameterizedTest
    @CsvSource({
        "epsilon, Epsilon has no barriers",
        "zgc, paths=sampled would add fast and slow loads and stores",
        "shenandoah, paths=sampled would add fast and slow loads",
        "serial, paths=sampled would add old-to-young stores"
    })
    void saysWhatTheCollectorsBarriersLeaveUnseen(String collector, String sentence) {
        assertThat(text(json -> {
                    json.getAsJsonObject("jvm").addProperty("collector", collector);
                    json.getAsJsonObject("run").addProperty("paths", "observed");
                }))
                .contains(sentence);
    }

    @Test
    void spendsTheRoomOfAbsentSitesOnThePauses() {
        assertThat(text(json -> json.add("sites", new JsonArray())))
                .contains("20 Pause Young (p50 20.0 ms, p99 60.0 ms, max 60.0 ms)");
    }

    @Test
    void saysHowToGetAnEstimate() {
        assertThat(text(json -> json.remove("barrierTime"))).contains("calibrate");
    }

    @Test
    void staysShortAndUnbrokenWhateverTheProfileHolds() {
        List<String> lines = lines(json -> {
            JsonObject site = json.getAsJsonArray("sites").get(0).getAsJsonObject();
            site.addProperty("class", "a.".repeat(200) + "Two\nLines\u001b[31m\u2028");
            for (int i = 0; i < 100; i++) {
                json.getAsJsonArray("sites").add(site);
                json.getAsJsonArray("notes").add("A long\r\nnote. ".repeat(i + 15));
            }
        });
        assertThat(lines)
                .hasSizeBetween(20, Summary.MOST_LINES)
                .allSatisfy(line -> assertThat(line).matches("[ -~]{1,140}"))
                .anySatisfy(line -> assertThat(line).contains("Two?Lines?[31m?.putVal:631"));
        assertThat(lines.get(lines.size() - 1)).startsWith("more notes");
    }

    @Test
    void roundsToThreeDigitsAcrossUnits() {
        assertThat(List.of(Units.count(9_999), Units.count(999_499), Units.count(999_500), Units.count(Long.MAX_VALUE)))
                .containsExactly("9999", "999k", "1.00M", "9.22E");
        assertThat(List.of(Units.bytes(1_023), Units.bytes(1_024), Units.time(0.0099951), Units.time(7_200)))
                .containsExactly("1023 B", "1.00 KiB", "10.0 ms", "7200 s");
        assertThat(List.of(Units.percent(0), Units.percent(0.0001), Units.percent(0.0105), Units.percent(1)))
                .containsExactly("0%", "<0.1%", "1.1%", "100%");
    }
}
