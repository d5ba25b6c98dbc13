package dev.barrierscope.it.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        kernels.forEach((collector, paths) -> {
            String arguments = "Kernels.(" + paths + ") -f 1 -wi 0 -i 2 -r 100ms -foe true -rf json -rff scores.json"
                    + " -prof dev.barrierscope.jmh.BarrierProfiler:listen=off;paths=sampled";
            Child run = Jvm.on(jdk)
                    .flags("-Djmh.ignoreLock=true", "-Xmx128m", collector)
                    .classPath(Built.BENCHMARKS)
                    .start("org.openjdk.jmh.Main", arguments.split(" "))
                    .succeed();

            assertThat(run.json("scores.json"))
                    .hasSameSizeAs(paths.split("\\|"))
                    .allSatisfy(result -> {
                        String path = result.get("benchmark").asText().replaceAll(".*\\.", "");
                        assertThat(result.at("/secondaryMetrics/barrier.path." + path + "/score")
                                        .asDouble())
                                .as("%s with %s", path, collector)
                                .isBetween(0.9, 1.1);
                    });
        });
    }
}
