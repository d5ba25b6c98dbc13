package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the share of allocation outside probed code against the threads' own counters. */
class UnprobedShareIT {
    @ParameterizedTest(name = "{0}: {1} threads, {3}% outside")
    @CsvSource({"g1, 4, 250000, 30", "parallel, 4, 250000, 80", "zgc, 4, 250000, 50", "g1, 2000, 100, 100"})
    void agreesWithTheThreadsCounters(String collector, String threads, String rounds, String percent) {
        Child child = run(collector, threads, rounds, percent, "probed");

        // Some 7,000 refills are the sample, so its standard error is 0.006.
        assertThat(child.profile().requiredAt("/totals/unprobedAllocationShare").asDouble())
                .isCloseTo(Double.parseDouble(child.stdout()), within(0.04));
    }

    @ParameterizedTest
    @ValueSource(strings = {"probed", "unprobed"})
    void isAbsentWhereEachThreadsFirstAllocationWouldDecideIt(String first) {
        JsonNode profile = run("g1", "2000", "100", "50", first).profile();

        assertThat(profile.get("totals").has("unprobedAllocationShare")).isFalse();
        assertThat(profile.get("notes").toString()).contains("outside probed code is left out");
    }

    @Test
    void theAgentsPartIsToldApartAndHasNoSites() {
        Child child = run("g1", "1", "20000", "0", "probed");
        JsonNode profile = child.profile();

        long ofProgram = profile.requiredAt("/gc/allocatedBytes").asLong()
                - profile.requiredAt("/totals/agentAllocatedBytes").asLong();
        // The rest is the JVM's, and the start of ThreadMXBean.
        assertThat(ofProgram - 20_000 * 1016L).isBetween(0L, 6_000_000L);
        assertThat(child.stderr()).contains("of it by the agent");
        assertThat(profile.get("sites").findValuesAsText("class")).noneMatch(name -> name.contains("Inflater"));
    }

    private static Child run(String collector, String... args) {
        return Jvm.on(Jdk.newest())
                .collector(collector)
                .flags("-Xmx256m", "-XX:TLABSize=128k", "-XX:-ResizeTLAB")
                .agent("")
                .start(Mixed.class, args)
                .succeed();
    }
}
