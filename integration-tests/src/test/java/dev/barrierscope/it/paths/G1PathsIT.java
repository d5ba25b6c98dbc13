package dev.barrierscope.it.paths;

import static dev.barrierscope.it.paths.Driven.CARDS;
import static dev.barrierscope.it.paths.Driven.TIMES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Traps;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class G1PathsIT {
    static Stream<Arguments> tiers() {
        return Jdk.installed().stream()
                .flatMap(
                        jdk -> Stream.of("-XX:TieredStopAtLevel=0", "-XX:TieredStopAtLevel=1", "-XX:-TieredCompilation")
                                .map(tier -> arguments(jdk, tier)));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("tiers")
    void enqueuesAreExactByDefaultAndMatchTheLog(Jdk jdk, String tier) {
        Paths paths =
                Paths.run(g1(jdk).flags(tier, "-Xbatch", "-Xlog:gc+phases=debug:file=gc.log"), "", "cards", "marking");

        paths.assertTakes("enqueue", "arraystore", 0, "card_enqueue", "card_buffer_full");
        assertThat(paths.count("enqueue", "arraystore", "card_buffer_full")).isCloseTo(CARDS / 256, within(1L));
        assertThat(paths.count("bulk", "arraycopy", "card_enqueue")
                        + paths.count("bulk", "arraycopy", "card_buffer_full"))
                .isBetween(100L, 101L);
        assertThat(paths.count("null", "arraystore", "card_enqueue")).isZero();
        assertThat(paths.count("young", "putfield", "card_enqueue")).isZero();
        assertThat(paths.count("not marking", "putfield", "satb_enqueue")).isZero();
        assertThat(paths.count("was null", "arraystore", "satb_enqueue")).isLessThanOrEqualTo(Paths.ENTRY_BARRIERS);
        paths.assertTakes("overwrites", "putfield", Paths.ENTRY_BARRIERS, "satb_enqueue", "satb_buffer_full");
        assertThat(paths.count("overwrites", "putfield", "satb_buffer_full")).isGreaterThanOrEqualTo(TIMES / 1024);
        assertThat(paths.site("enqueue", "arraystore")
                        .get("pathBasis")
                        .valueStream()
                        .map(JsonNode::asText))
                .hasSize(4)
                .containsOnly("observed");
        assertThat(paths.timed("card_buffer_full")).isGreaterThanOrEqualTo(CARDS / 256 - 1);
        assertThat(paths.timed("satb_buffer_full")).isGreaterThanOrEqualTo(TIMES / 1024 - 1);

        // The second pause is the one after the stores; the first line of that name belongs to the log buffers.
        List<Long> dirtyCards = Pattern.compile("Log Buffers.*\\R.* Dirty Cards:.* Sum: (\\d+)")
                .matcher(paths.child().text("gc.log"))
                .results()
                .map(found -> Long.parseLong(found.group(1)))
                .toList();
        long enqueued = paths.profile()
                .get("sites")
                .valueStream()
                .filter(site -> site.get("method").asText().equals("cards"))
                .mapToLong(site -> site.at("/paths/card_enqueue").asLong()
                        + site.at("/paths/card_buffer_full").asLong())
                .sum();
        assertThat(enqueued).isCloseTo(dirtyCards.get(1), withinPercentage(1));
    }

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#installed")
    void aCompiledStoreLosesNothingWhenItFirstEnqueues(Jdk jdk) {
        Paths paths = Paths.run(Traps.logged(g1(jdk)), "", "late");

        assertThat(paths.count("enqueues late", "arraystore", "card_enqueue")
                        + paths.count("enqueues late", "arraystore", "card_buffer_full"))
                .isEqualTo(CARDS - 1);
        assertThat(paths.count("stays quiet", "arraystore", "card_enqueue")).isZero();
        assertThat(paths.count("clears late", "arraystore", "satb_enqueue")
                        + paths.count("clears late", "arraystore", "satb_buffer_full"))
                .isCloseTo(CARDS - 1, within(Paths.ENTRY_BARRIERS));
        assertThat(paths.count("clears late", "arraystore", "card_buffer_full")).isZero();
        assertThat(paths.timed("card_buffer_full")).isGreaterThanOrEqualTo(CARDS / 256 - 1);
        assertThat(paths.timed("satb_buffer_full")).isGreaterThanOrEqualTo(CARDS / 1024 - 1);
        assertThat(Traps.sprung(paths.child())).isBetween(2L, 6L);
        assertThat(Traps.blamed(paths.child())).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#installed")
    void samplingTellsTheFiltersApart(Jdk jdk) {
        Paths paths = Paths.run(g1(jdk), "paths=sampled", "cards", "marking");

        paths.assertTakes("same region", "arraystore", 0, "card_same_region");
        paths.assertTakes("null", "arraystore", 0, "card_null");
        paths.assertTakes("young", "putfield", 0, "card_young");
        paths.assertTakes("dirty", "arraystore", 1, "card_dirty");
        paths.assertTakes("enqueue", "arraystore", 0, "card_enqueue", "card_buffer_full");
        paths.assertTakes("not marking", "putfield", 0, "satb_inactive");
        paths.assertTakes("was null", "arraystore", Paths.ENTRY_BARRIERS, "satb_null");
        paths.assertTakes("overwrites", "putfield", Paths.ENTRY_BARRIERS, "satb_enqueue", "satb_buffer_full");
        paths.assertTakes("survivor", "putfield", 0, "card_young");
        assertThat(paths.count("survivor", "putfield", "card_buffer_full")).isZero();
        assertThat(paths.site("dirty", "arraystore").get("oldToYoung").asLong()).isEqualTo(TIMES);
        assertThat(paths.site("young", "putfield").get("oldToYoung").asLong()).isZero();
        assertThat(paths.site("dirty", "arraystore").at("/pathBasis/card_dirty").asText())
                .isEqualTo("sampled");
        assertThat(paths.site("dirty", "arraystore").at("/pathError/card_dirty").asLong())
                .isBetween(1L, TIMES / 100L);

        JsonNode totals = paths.profile().get("totals");
        for (String queue : List.of("satb", "card")) {
            long observed = totals.at("/paths/" + queue + "_enqueue").asLong()
                    + totals.at("/paths/" + queue + "_buffer_full").asLong();
            JsonNode sampled = totals.at("/sampledCheck/" + queue + "_enqueue");
            assertThat(sampled.get("count").asLong())
                    .isCloseTo(observed, within(sampled.get("error").asLong()));
            assertThat(sampled.get("error").asLong()).isLessThan(observed / 2);
        }
    }

    @Test
    void aJvmWithoutTheCardQueueKeepsItsOtherPaths() {
        Jvm jvm = g1(Jdk.newest()).flags("-Dbarrierscope.test.hideSymbols=G1CardTable::g1_young_gen");
        Paths paths = Paths.run(jvm, "paths=sampled", "cards", "marking");

        assertThat(paths.child().stderr())
                .contains("G1's card enqueues are left out: this JVM does not export G1CardTable::g1_young_gen");
        assertThat(paths.profile().at("/totals/paths").fieldNames())
                .toIterable()
                .containsExactly(
                        "satb_inactive",
                        "satb_null",
                        "satb_enqueue",
                        "satb_buffer_full",
                        "card_same_region",
                        "card_null");
        paths.assertTakes("overwrites", "putfield", Paths.ENTRY_BARRIERS, "satb_enqueue", "satb_buffer_full");
        assertThat(paths.count("enqueue", "arraystore", "card_null")).isZero();
    }

    @Test
    void aJvmWithUnknownQueuesAndRegionsStillCounts() {
        Jvm jvm = g1(Jdk.oldest()).flags("-Dbarrierscope.test.hideSymbols=PtrQueue::_index,G1CollectedHeap::_hrm");
        Paths paths = Paths.run(jvm, "paths=sampled", "cards");

        assertThat(paths.child().stderr())
                .contains("G1's SATB paths are left out", "G1's sampled card paths are left out");
        assertThat(paths.site("enqueue", "arraystore").get("count").asLong()).isEqualTo(CARDS - 1);
        assertThat(paths.site("enqueue", "arraystore").has("paths")).isFalse();
    }

    /** With refinement off, cards stay dirty until the next pause. */
    private static Jvm g1(Jdk jdk) {
        Jvm jvm = Jvm.on(jdk).collector("g1").flags("-Xmn256m", "-XX:+UnlockDiagnosticVMOptions");
        return jdk.version() >= 21
                ? jvm.flags("-XX:-G1UseConcRefinement")
                : jvm.flags(
                        "-XX:G1ConcRefinementThreads=0",
                        "-XX:-G1UseAdaptiveConcRefinement",
                        "-XX:G1ConcRefinementGreenZone=100000");
    }
}
