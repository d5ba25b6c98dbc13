package dev.barrierscope.it.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs every benchmark briefly, and has the profiler confirm that it does what its name says. */
class SuiteIT {
    private static final String EXPLAIN = " --quick --explain --heap 128m --millis 10";

    private static Child suite(Jdk jdk, String arguments) {
        return Jvm.on(jdk).flags("-Djmh.ignoreLock=true").startJar(Built.BENCHMARKS, arguments.split(" "));
    }

    /** The only cell of each test. */
    private static Map<String, JsonNode> cells(Child run) {
        Map<String, JsonNode> cells = new HashMap<>();
        for (JsonNode test : run.succeed().json("benchmarks.json").get("tests")) {
            assertThat(test.get("results")).hasSize(1);
            cells.put(test.get("name").asText(), test.at("/results/0"));
        }
        return cells;
    }

    private static double perOperation(JsonNode cell, String name) {
        assertThat(cell.path("explain").has(name)).as("%s in %s", name, cell).isTrue();
        return cell.get("explain").get(name).asDouble();
    }

    @Test
    void allocatingTestsAllocateWhatTheySay() {
        Map<String, JsonNode> cells = cells(suite(
                Jdk.newest(),
                "alloc|retain|roots -p threads=2 -p length=1000 -p elements=20000 -p roots=2000 -p classes=1000"
                        + " -p loaders=30 --collectors serial" + EXPLAIN));

        assertThat(cells).hasSize(12).allSatisfy((name, cell) -> {
            assertThat(cell.get("score").asDouble()).isPositive();
            // The array that is not zeroed comes from inside the JDK, where there is no probe.
            double allocations = name.contains("uninit") ? 0 : 1;
            assertThat(perOperation(cell, "allocations")).as(name).isCloseTo(allocations, within(0.05));
            assertThat(perOperation(cell, "heapBytes"))
                    .as(name)
                    .isGreaterThanOrEqualTo(name.matches("alloc.*array") ? 4000 : 8);
            // Not exactly: the thread that holds a deep stack is counted as it wakes up to end.
            assertThat(perOperation(cell, "stores")).as(name).isLessThan(0.05);
        });
    }

    @Test
    void fraggersAndTheSieveStoreYoungObjectsIntoOldOnes() {
        Map<String, JsonNode> cells = cells(
                suite(Jdk.oldest(), "fragger|sieve -p elements=1000000 -p survival=75 --quick --explain --millis 10"));

        JsonNode sieve = cells.remove("sieve.object");
        assertThat(perOperation(sieve, "allocations")).isCloseTo(0.25, within(0.02));
        assertThat(cells).hasSize(3).allSatisfy((name, cell) -> {
            assertThat(perOperation(cell, "allocations")).as(name).isEqualTo(1);
            assertThat(perOperation(cell, "oldToYoung")).as(name).isGreaterThan(0.5);
            assertThat(perOperation(cell, "path.card_enqueue")).as(name).isPositive();
        });
    }

    @Test
    void fieldTestsLoadOrStoreOneReference() {
        Child run = suite(Jdk.oldest(), "runtime -p jit=C1 -p type=object" + EXPLAIN);

        assertThat(cells(run)).hasSize(4).allSatisfy((name, cell) -> {
            assertThat(perOperation(cell, "loads")).as(name).isEqualTo(name.contains("reads") ? 1 : 0);
            assertThat(perOperation(cell, "stores")).as(name).isEqualTo(name.contains("writes") ? 1 : 0);
        });
        assertThat(run.stdout()).startsWith("JVM:").containsPattern("c1 +Object +\\d");
        assertThat(run.stderr()).containsPattern("\\[4/4, \\d+:\\d\\d left]");
    }

    /** In one JVM under the agent, as forty profiled forks would take a minute. */
    @Test
    void everyFieldBenchmarkTouchesOneFieldOfItsType() {
        Child run = Jvm.on(Jdk.oldest())
                .flags("-Djmh.ignoreLock=true")
                .agent("count=all,include=*Fields")
                .classPath(Built.BENCHMARKS)
                .start("org.openjdk.jmh.Main", "Fields", "-f", "0", "-wi", "0", "-i", "1", "-r", "1ms", "-foe", "true")
                .succeed();

        List<String> expected = new ArrayList<>();
        for (String kind : List.of("Plain", "Volatile")) {
            for (String type : "boolean byte short char int long float double Object".split(" ", -1)) {
                String shown = type.equals("Object") ? "reference" : type;
                expected.add(kind + "Fields.read_" + type + " getfield " + shown);
                expected.add(kind + "Fields.write_" + type + " putfield " + shown);
            }
        }
        assertThat(run.profile().get("sites"))
                .filteredOn(site -> !site.get("method").asText().equals("<init>"))
                .map(site -> site.get("class").asText().replaceAll(".*\\.", "") + "."
                        + site.get("method").asText() + " " + site.get("op").asText() + " "
                        + site.get("type").asText().toLowerCase(Locale.ROOT))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void eachG1KernelTakesItsPath() {
        Child run = suite(Jdk.newest(), "barriers.g1" + EXPLAIN).succeed();

        assertThat(run.json("benchmarks.json").at("/tests/0/results"))
                .hasSize(10)
                .allSatisfy(cell -> {
                    String path = cell.at("/parameters/path").asText();
                    assertThat(perOperation(cell, "stores")).as(path).isCloseTo(1, within(0.01));
                    if (path.endsWith("buffer_full")) {
                        // The agent leaves out a queue whose buffers hold one entry; CalibrateIT gives it longer ones.
                        assertThat(cell.get("explain").has("path." + path))
                                .as(path)
                                .isFalse();
                        assertThat(cell.get("explain").properties())
                                .filteredOn(figure -> figure.getKey().startsWith("path." + path.substring(0, 5)))
                                .allMatch(figure -> figure.getValue().asDouble() < 0.05);
                    } else {
                        assertThat(perOperation(cell, "path." + path)).as(path).isGreaterThan(0.95);
                    }
                });
    }

    @Test
    void aFullHeapIsAMarkedCellAndTheRunGoesOn() {
        Child run = suite(
                        Jdk.oldest(),
                        "peak.intarray --quick --heap 32m --collectors Epsilon,parallel -p threads=1 -p length=10000")
                .succeed();

        JsonNode cells = run.json("benchmarks.json").at("/tests/0/results");
        assertThat(cells.at("/0/status").asText()).isEqualTo("out_of_memory");
        assertThat(cells.get(0).has("score")).isFalse();
        assertThat(cells.at("/1/pauses/count").asLong()).isPositive();
        assertThat(run.stdout()).containsPattern("\\(out of memory\\) +\\d");
    }

    @Test
    void listsItsTestsAndRefusesWhatItDoesNotKnow() {
        assertThat(suite(Jdk.oldest(), "--list").succeed().stdout().lines())
                .filteredOn(line -> !line.startsWith(" "))
                .hasSize(21);
        assertThat(suite(Jdk.oldest(), "sieve PEAK.object --list -p Threads=7")
                        .succeed()
                        .stdout())
                .contains("sieve.object", "alloc.peak.object", "threads: 7")
                .doesNotContain("intarray");
        assertThat(suite(Jdk.oldest(), "*").finish().stderr()).contains("'*' is not a regular expression");
        Child wrong = suite(Jdk.oldest(), "nothing").finish();
        assertThat(wrong.exitCode()).isEqualTo(2);
        assertThat(wrong.stderr()).contains("no test matches 'nothing'");
    }
}
