package dev.barrierscope.it.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import joptsimple.OptionParser;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.Main;

class ProfilerIT {
    private static final String BRIEF = "-f 1 -wi 1 -w 50ms -i 2 -r 50ms";

    private static Child jmh(Jdk jdk, String options, String arguments) {
        String profiler = "dev.barrierscope.jmh.BarrierProfiler:" + options;
        return Jvm.on(jdk)
                .flags("-Djmh.ignoreLock=true", "-XX:+UseG1GC", "-Xmx64m", "-Xmn8m")
                .classPath(Built.AGENT)
                .libraries(Known.class, OptionParser.class, FastMath.class)
                .start(Main.class, (arguments + " -rf json -rff scores.json -prof " + profiler).split(" "));
    }

    private static double figure(JsonNode result, String name) {
        JsonNode figure = result.path("secondaryMetrics").path("barrier." + name);
        assertThat(figure.isObject()).as("%s in %s", name, result).isTrue();
        return figure.get("score").asDouble();
    }

    @Test
    void countsTheBenchmarkAndNothingOfTheHarness() {
        Child run = jmh(Jdk.oldest(), "listen=off;paths=sampled", "Known.(empty|oneStore|storeIn) -t 2 " + BRIEF)
                .succeed();

        JsonNode results = run.json("scores.json");
        for (String name : List.of("loads", "stores", "allocations")) {
            assertThat(figure(results.get(0), name)).as(name).isZero();
        }
        assertThat(figure(results.get(1), "stores")).isEqualTo(1);
        assertThat(figure(results.get(1), "loads")).isZero();
        assertThat(figure(results.get(1), "path.card_same_region")).isCloseTo(1, withinPercentage(1));
        assertThat(figure(results.get(2), "stores")).isEqualTo(1);
        assertThat(run.stdout())
                .contains("Scores under this profiler include its probes")
                .containsPattern("1\\.0000 +java\\.util\\.ArrayList\\.set:\\d+ +arraystore");
    }

    @Test
    void isExactInEveryModeEvenForOneColdCall() {
        JsonNode results = jmh(Jdk.newest(), "listen=off", "Known.oneStore -bm ss,sample -f 1 -wi 0 -i 1 -r 50ms")
                .succeed()
                .json("scores.json");

        assertThat(results).hasSize(2).allSatisfy(result -> {
            assertThat(figure(result, "stores")).isEqualTo(1);
            assertThat(figure(result, "loads")).isZero();
            assertThat(figure(result, "allocations")).isZero();
        });
    }

    @Test
    void showsAllocationAndPausesAndKeepsEachForksProfile() throws IOException {
        Child run = jmh(Jdk.newest(), "listen=off,out=out", "Known.garbage -f 1 -wi 1 -w 100ms -i 2 -r 300ms")
                .succeed();

        JsonNode result = run.json("scores.json").get(0);
        assertThat(figure(result, "allocations")).isEqualTo(1);
        assertThat(figure(result, "heapBytes")).isCloseTo(1024, withinPercentage(10));
        assertThat(figure(result, "tlabRefills")).isPositive();
        assertThat(figure(result, "refill.p50")).isPositive().isLessThanOrEqualTo(figure(result, "refill.max"));
        assertThat(result.get("secondaryMetrics").fieldNames())
                .toIterable()
                .anyMatch(name -> name.matches("barrier\\.pause\\.young.*\\.p99"));
        try (Stream<Path> forks = Files.list(run.folder().resolve("out"))) {
            assertThat(forks)
                    .singleElement()
                    .satisfies(fork ->
                            assertThat(fork.resolve("profile.json")).content().contains("\"garbage\""));
        }
    }

    @Test
    void servesEveryForkAtOneAddress() {
        // Each fork lasts until the test has scraped it, and is then ended.
        try (Child run = jmh(Jdk.oldest(), "listen=0", "Known.(empty|oneStore) -f 1 -wi 0 -i 1 -r 300s")) {
            URI metrics = run.url().resolve("metrics");
            for (String benchmark : List.of("empty", "oneStore")) {
                String label = "benchmark=\"" + Known.class.getName() + "." + benchmark + "\"";
                await().atMost(Child.PATIENCE)
                        .untilAsserted(() -> assertThat(Child.get(metrics)).contains(label, "params=\"text=a;b\""));
                run.process().children().forEach(ProcessHandle::destroy);
            }
        }
    }

    @Test
    void namesAWrongOptionBeforeAnyFork() {
        Child run = jmh(Jdk.oldest(), "count=some", "Known.empty " + BRIEF).finish();

        assertThat(run.exitCode()).isOne();
        assertThat(run.stderr() + run.stdout())
                .contains("wrong option count=some")
                .doesNotContain("# Fork");
    }
}
