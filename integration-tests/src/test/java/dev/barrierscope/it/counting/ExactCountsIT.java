package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExactCountsIT {
    private static final Source SOURCE = new Source(Counted.class);
    private static final Set<String> ALLOCATIONS = Set.of("new", "newarray", "clone");

    static Stream<Arguments> tiersAndThreads() {
        return Jdk.ends().stream()
                .flatMap(jdk -> Stream.of(1, 64)
                        .flatMap(threads -> Stream.of(
                                arguments(jdk, "-Xint", threads, 128),
                                arguments(jdk, "-XX:TieredStopAtLevel=1", threads, 64_000),
                                arguments(jdk, "-XX:-TieredCompilation", threads, 64_000))));
    }

    @ParameterizedTest(name = "{0} {1}, {2} threads")
    @MethodSource("tiersAndThreads")
    void everyLineHasItsCounts(Jdk jdk, String tier, int threads, int rounds) {
        // -Xbatch has the program wait for its compiled code; java.util is left out only to start quickly.
        Jvm jvm = Jvm.on(jdk).flags(tier, "-Xbatch").agent("count=all,exclude=java.util.*");
        check(run(jvm, threads, rounds, "platform"), rounds, key -> true);
    }

    @Test
    void virtualThreadsCountExactlyThoughTheyChangeCarriers() {
        Jvm jvm = Jvm.on(Jdk.atLeast(21))
                .flags("-Djdk.virtualThreadScheduler.parallelism=8")
                .agent("count=all");
        check(run(jvm, 500, 500_000, "virtual"), 500_000, key -> true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"g1", "parallel", "zgc", "shenandoah"})
    void samplingLeavesTheCountsExact(String collector) {
        Jvm jvm = Jvm.on(Jdk.newest()).collector(collector).flags("-Xmx64m").agent("count=all,paths=sampled");
        check(run(jvm, 4, 100_000, "platform"), 100_000, key -> true);
    }

    @ParameterizedTest
    @CsvSource({
        "allocations, (new|newarray|clone)",
        "stores, (new|newarray|clone|(put.*|.*store|arraycopy)/reference)",
        "references, (new|newarray|clone|.*/reference)"
    })
    void aLevelCountsItsOwnOpsAndNoOthers(String level, String ops) {
        JsonNode profile = run(Jvm.on(Jdk.oldest()).agent("count=" + level), 1, 100, "platform");
        check(profile, 100, key -> key.matches("\\d+ " + ops));
    }

    @Test
    void countNoneRewritesNothing() {
        JsonNode profile = run(Jvm.on(Jdk.oldest()).agent("count=none"), 1, 10, "platform");
        assertThat(profile.at("/classes/rewritten").asInt(-1)).isZero();
        assertThat(profile.get("sites")).isEmpty();
        assertThat(profile.has("totals")).isFalse();
    }

    private static JsonNode run(Jvm jvm, int threads, int rounds, String kind) {
        return jvm.start(Counted.class, "" + threads, "" + rounds / threads, kind)
                .succeed()
                .profile();
    }

    private static void check(JsonNode profile, long rounds, Predicate<String> atThisLevel) {
        Map<String, Long> expected = new TreeMap<>();
        SOURCE.comments().forEach((line, comment) -> {
            for (String item : comment.startsWith("stuck") ? List.<String>of() : List.of(comment.split(" "))) {
                String[] parts = item.split("=", -1);
                String key = line + " " + parts[0]
                        + (parts[0].contains("/") || ALLOCATIONS.contains(parts[0]) ? "" : "/reference");
                if (atThisLevel.test(key)) {
                    expected.put(key, rounds * (parts.length == 1 ? 1 : Long.parseLong(parts[1])));
                }
            }
        });
        Map<String, Long> counted = new TreeMap<>();
        Map<String, Long> stuck = new TreeMap<>();
        for (JsonNode site : SOURCE.sites(profile)) {
            String op = site.get("op").asText();
            String type = site.get("class").asText();
            if (type.endsWith("$Work") && !site.get("method").asText().endsWith("init>")) {
                String key = site.get("line") + " " + op
                        + (ALLOCATIONS.contains(op)
                                ? ""
                                : "/" + site.get("type").asText());
                counted.merge(key, site.get("count").asLong(), Long::sum);
            } else if (type.endsWith("$Stuck")) {
                stuck.put(
                        SOURCE.comments().get(site.get("line").asInt()),
                        site.get("count").asLong());
            }
        }
        assertThat(counted).isNotEmpty().containsExactlyInAnyOrderEntriesOf(expected);
        assertThat(stuck).isEqualTo(atThisLevel.test("1 putfield/reference") ? Map.of("stuck before", 1L) : Map.of());
    }
}
