package dev.barrierscope.it.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CalibrateIT {
    /** In the folder of the calibrating process, and so with its BARRIERSCOPE_HOME. */
    private static JsonNode profileBeside(Child calibration, Jdk jdk, String collectorFlag) {
        List<String> command = List.of(
                jdk.tool("java").toString(),
                collectorFlag,
                "-javaagent:" + Built.AGENT + "=listen=off,out=out,include=*.Stores",
                "-cp",
                Built.home(Stores.class).toString(),
                Stores.class.getName());
        return Child.start(calibration.folder(), command).succeed().profile();
    }

    private static JsonNode jmhBeside(Child calibration, Jdk jdk) {
        List<String> command =
                new ArrayList<>(List.of(jdk.tool("java").toString(), "-cp", Built.BENCHMARKS.toString()));
        command.addAll(
                List.of(("-XX:+UseG1GC -Djmh.ignoreLock=true org.openjdk.jmh.Main PlainFields.write_Object -f 1 -wi 0"
                                + " -i 1 -r 20ms -rf json -rff scores.json -prof dev.barrierscope.jmh.BarrierProfiler:listen=off")
                        .split(" ")));
        return Child.start(calibration.folder(), command).succeed().json("scores.json");
    }

    @Test
    void aRenamedJarCalibratesAndLaterRunsEstimate() throws IOException {
        Jdk jdk = Jdk.oldest();
        Path jar = Files.copy(Built.AGENT, Built.scratch("with space").resolve("other name.jar"));
        Child run = Jvm.on(jdk)
                .startJar(jar, "calibrate", "--collectors", "G1, epsilon", "--rounds", "1")
                .succeed();

        assertThat(run.stdout()).contains("Epsilon has no barriers");
        JsonNode costs = run.json(run.awaitStdout("Saved in (.*)").group(1)).get("costs");
        assertThat(costs.fieldNames()).toIterable().hasSize(10).allMatch(path -> path.matches("(satb|card)_.*"));
        assertThat(costs.at("/card_buffer_full/seconds").asDouble()).isPositive();

        JsonNode profile = profileBeside(run, jdk, "-XX:+UseG1GC");
        JsonNode time = profile.get("barrierTime");
        assertThat(time.get("basis").asText()).isEqualTo("estimated");
        assertThat(time.get("highSeconds").asDouble())
                .isGreaterThanOrEqualTo(
                        Stores.COUNT * costs.at("/card_dirty/seconds").asDouble())
                .isGreaterThan(time.get("lowSeconds").asDouble());
        assertThat(profile.findValues("estimatedSeconds")).isEmpty();

        JsonNode jmh = jmhBeside(run, jdk).at("/0/secondaryMetrics");
        assertThat(jmh.at("/barrier.time.high/scoreUnit").asText()).isEqualTo("estimated-ns/op");
        assertThat(jmh.at("/barrier.time.high/score").asDouble())
                .isGreaterThan(costs.at("/card_dirty/seconds").asDouble() * 1e9)
                .isGreaterThan(jmh.at("/barrier.time.low/score").asDouble());

        JsonNode other = profileBeside(run, jdk, "-XX:+UseSerialGC");
        assertThat(other.has("barrierTime")).isFalse();
        assertThat(other.get("notes").toString()).contains("calibrate --collectors serial");
    }

    @Test
    void anUnknownCollectorIsWrongUsage() {
        Child run = Jvm.on(Jdk.oldest())
                .startJar(Built.AGENT, "calibrate", "--collectors", "cms")
                .finish();

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.stderr()).contains("unknown collector 'cms'");
    }

    /** SuiteIT does the same for G1. */
    @Test
    void kernelsOfTheOtherCollectorsTakeTheirPaths() {
        Jdk jdk = Jdk.atLeast(25);
        Map<String, String> kernels = Map.of(
                "-XX:+UseParallelGC", "card_mark",
                "-XX:+UseZGC", "load_fast|load_slow|store_fast|store_slow",
                "-XX:+UseShenandoahGC", "satb_inactive|satb_null|satb_enqueue|load_fast");
        kernels.forEach((collector, paths) -> assertThat(profileKernels(jdk, collector, paths))
                .allSatisfy(result -> assertThat(perAccess(result, pathOf(result)))
                        .as("%s with %s", pathOf(result), collector)
                        .isBetween(0.9, 1.1)));
    }

    /** They run with buffers of one entry, which the agent cannot watch. With eight, every eighth store must call. */
    @Test
    void theBufferFullKernelsCallTheRuntimeOnceForEachBuffer() {
        JsonNode results = profileKernels(
                Jdk.newest(),
                "-XX:+UseG1GC",
                "satb_buffer_full|card_buffer_full",
                "-jvmArgsAppend",
                "-XX:G1SATBBufferSize=8 -XX:G1UpdateBufferSize=8");

        assertThat(results).allSatisfy(result -> {
            String path = pathOf(result);
            double calls = perAccess(result, path);
            // A full SATB buffer is filtered, and used again with up to half of its entries still in it.
            assertThat(calls).as(path).isBetween(0.12, path.startsWith("satb") ? 0.26 : 0.13);
            assertThat(calls + perAccess(result, path.replace("buffer_full", "enqueue")))
                    .as(path)
                    .isCloseTo(1, within(0.01));
        });
    }

    private static JsonNode profileKernels(Jdk jdk, String collectorFlag, String paths, String... more) {
        String arguments = "Kernels.(" + paths + ") -f 1 -wi 0 -i 2 -r 100ms -foe true -rf json -rff scores.json"
                + " -prof dev.barrierscope.jmh.BarrierProfiler:listen=off;paths=sampled";
        JsonNode results = Jvm.on(jdk)
                .flags("-Djmh.ignoreLock=true", "-Xmx128m", collectorFlag)
                .classPath(Built.BENCHMARKS)
                .start(
                        "org.openjdk.jmh.Main",
                        Stream.concat(Stream.of(arguments.split(" ")), Stream.of(more))
                                .toArray(String[]::new))
                .succeed()
                .json("scores.json");
        assertThat(results).hasSameSizeAs(paths.split("\\|"));
        return results;
    }

    private static String pathOf(JsonNode result) {
        return result.get("benchmark").asText().replaceAll(".*\\.", "");
    }

    private static double perAccess(JsonNode result, String path) {
        return result.at("/secondaryMetrics/barrier.path." + path + "/score").asDouble();
    }
}
