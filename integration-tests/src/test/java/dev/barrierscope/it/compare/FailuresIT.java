package dev.barrierscope.it.compare;

import static dev.barrierscope.it.compare.Compare.java;
import static dev.barrierscope.it.compare.Compare.json;
import static dev.barrierscope.it.compare.Compare.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailuresIT {
    private static final List<String> MOODY = java(Jdk.oldest(), Moody.class, "-Xmx64m");

    @Test
    void eachFailureIsAMarkedResultWithItsLog() {
        Child compare = Compare.start(
                        MOODY,
                        "--collectors=serial",
                        "--runs=1",
                        "--variant=exit=-Dmood=exit",
                        "--variant=throw=-Dmood=throw",
                        "--variant=hoard=-Dmood=hoard",
                        "--variant=halt=-Dmood=halt",
                        "--variant=typo=-XX:+NoSuchFlag")
                .succeed();

        assertFailed(compare, "exit", "failed", "heap:");
        assertFailed(compare, "throw", "failed", "IllegalStateException");
        assertFailed(compare, "hoard", "out_of_memory", "OutOfMemoryError");
        assertFailed(compare, "typo", "failed", "NoSuchFlag");
        assertThat(result(compare, "Serial").has("pauseSeconds")).isTrue();
        assertThat(result(compare, "halt").has("wallSeconds")).isTrue();
        assertThat(result(compare, "halt").has("pauseSeconds")).isFalse();
        assertThat(json(compare).toString()).doesNotContain("application data");
    }

    @Test
    void aCollectorThatTheJvmLacksIsUnavailable() {
        // The JDKs here have every collector, so a script answers as HotSpot does when built without these two.
        String script = """
                case "$_JAVA_OPTIONS" in
                *ShenandoahGCMode*) echo "Unrecognized VM option 'ShenandoahGCMode=passive'"
                    echo "Error: Could not create the Java Virtual Machine."; exit 1;;
                *UseZGC*) echo "Error occurred during initialization of VM"
                    echo "Option -XX:+UseZGC not supported"; exit 1;;
                esac
                exec "$@"
                """;
        List<String> program = Stream.concat(Stream.of("sh", "-c", script, "sh"), MOODY.stream())
                .toList();
        Child compare = Compare.start(program, "--collectors=serial,zgc", "--runs=1", "--barriers")
                .succeed();
        assertFailed(compare, "ZGC", "unavailable", "not supported");
        assertThat(json(compare).at("/barriers/results").findValuesAsText("status"))
                .containsOnly("unavailable");
        assertThat(compare.stdout())
                .contains("ZGC is not offered by this JVM", "was not measured: passive Shenandoah is not offered");
    }

    @Test
    void aTimeoutEndsTheWholeTree() throws IOException {
        Child compare = Compare.start(
                        List.of(
                                "sh",
                                "-c",
                                "sleep 600 & echo $! >> pids; \"$@\"; wait",
                                "sh",
                                Compare.JAVA,
                                "-version"),
                        "--collectors=serial",
                        "--timeout=4s")
                .finish();

        assertThat(compare.exitCode()).isEqualTo(1);
        assertFailed(compare, "Serial", "timeout", "");
        assertEnded(compare.folder().resolve("pids"));
    }

    @Test
    void ctrlCLeavesNoChildAndResumeGoesOn() throws IOException {
        Path folder = Built.scratch("resume");
        Files.createFile(folder.resolve("calm"));
        // Hangs from the fourth run on, until it is told otherwise.
        String script = "echo >> runs; [ $(wc -l < runs) = 4 ] && rm calm; exec \"$@\"";
        List<String> program = Stream.concat(
                        Stream.of("sh", "-c", script, "sh"), java(Jdk.oldest(), Moody.class, "-Dmood=hang").stream())
                .toList();
        String[] options = {"--collectors=serial,parallel", "--runs=2", "--resume"};
        JsonNode kept;
        try (Child first = Compare.start(folder, Built.AGENT, program, options[0], options[1])) {
            await().atMost(Child.PATIENCE)
                    .until(() -> Files.exists(folder.resolve("pids"))
                            || !first.process().isAlive());
            // A shell's background jobs inherit an ignored SIGINT; the JVM treats SIGTERM alike.
            first.process().destroy();
            assertThat(first.finish().exitCode()).isNotZero();
            assertEnded(folder.resolve("pids"));
            assertThat(json(first).get("complete").asBoolean()).isFalse();
            kept = result(first, "Serial").at("/runs/0/wallSeconds");
            assertThat(kept.isNumber()).isTrue();
        }
        Files.createFile(folder.resolve("calm"));

        assertThat(Compare.start(folder, Built.AGENT, program, options[0], options[1])
                        .finish()
                        .stderr())
                .contains("add --resume");
        assertThat(Compare.start(folder, Built.AGENT, MOODY, options).finish().stderr())
                .contains("another command");
        Child second = Compare.start(folder, Built.AGENT, program, options).succeed();

        assertThat(second.stderr()).contains("the 2 that were kept").doesNotContain("First run");
        assertThat(json(second).get("complete").asBoolean()).isTrue();
        assertThat(result(second, "Serial").at("/runs/0/wallSeconds")).isEqualTo(kept);
        assertThat(result(second, "Serial").get("runs"))
                .filteredOn(run -> run.get("counted").asBoolean())
                .hasSize(2);
    }

    @Test
    void aFailingLoadIsMarked() throws IOException {
        int port = CompareIT.freePort();
        Child compare = Compare.start(
                        List.of(Compare.JAVA, "-jar", Built.DEMO.toString(), "--port", Integer.toString(port)),
                        "--collectors=serial",
                        "--ready=http://127.0.0.1:" + port + "/ready",
                        "--load=echo no luck; exit 7")
                .finish();

        assertFailed(compare, "Serial", "failed", "no luck");
        assertThat(result(compare, "Serial").get("failure").asText()).contains("load", "7");
    }

    @Test
    void mistakesEndItAfterTheFirstRun() {
        assertRefused(Compare.start(List.of("true")), "started no JVM");
        assertRefused(Compare.start(List.of("sh", "-c", "echo no licence key; exit 3")), "no licence key");
        assertRefused(Compare.start(MOODY, "--score=ops:higher:ops: (.*)"), "no number that matches --score ops");
        assertRefused(Compare.start(MOODY, "--marker=never"), "without a line that matches --marker");
        assertRefused(Compare.start(MOODY, "--warmup=1h"), "before the time of --warmup had passed");
    }

    @Test
    void aCommandThatCannotStartLeavesEarlierResultsAlone() throws IOException {
        Path folder = Built.scratch("compare");
        Path earlier = Files.createDirectory(folder.resolve("out")).resolve("comparison.json");
        Files.writeString(earlier, "{}");
        Files.writeString(folder.resolve("run.sh"), "");

        Map.of(
                        "jav", "cannot start 'jav': it is not on the PATH",
                        "run.sh", "use ./run.sh",
                        "./run.sh", "it is not executable",
                        "bin/java", "there is no such file",
                        "app.jar", "give the whole command",
                        "java -jar app.jar", "one pair of quotes")
                .forEach((word, message) -> assertRefused(Compare.start(folder, Built.AGENT, List.of(word)), message));
        assertThat(earlier).exists();
    }

    private static void assertRefused(Child compare, String message) {
        assertThat(compare.finish().exitCode()).isEqualTo(1);
        assertThat(compare.stderr()).contains(message).doesNotContain("Expected time");
    }

    private static void assertFailed(Child compare, String name, String status, String inLog) {
        JsonNode result = result(compare, name);
        assertThat(result.get("status").asText()).isEqualTo(status);
        assertThat(result.has("wallSeconds") || result.has("lbo")).isFalse();
        assertThat(compare.text("out/" + result.get("log").asText())).contains(inLog);
    }

    /** An orphan that has ended stays as a zombie, without a command, until init collects it. */
    private static void assertEnded(Path pids) throws IOException {
        assertThat(Files.readAllLines(pids))
                .isNotEmpty()
                .allSatisfy(pid -> assertThat(ProcessHandle.of(Long.parseLong(pid))
                                .flatMap(p -> p.info().command()))
                        .isEmpty());
    }
}
