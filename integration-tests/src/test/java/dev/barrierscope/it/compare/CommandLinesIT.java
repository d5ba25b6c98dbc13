package dev.barrierscope.it.compare;

import static dev.barrierscope.it.compare.Compare.java;
import static dev.barrierscope.it.compare.Compare.json;
import static dev.barrierscope.it.compare.Compare.mean;
import static dev.barrierscope.it.compare.Compare.result;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The program reports, as scores, the flags that it really got. */
class CommandLinesIT {
    private static final String SECRET = "hunter2 secret";
    private static final List<String> OPTIONS = List.of(
            "--collectors=serial",
            "--runs=1",
            "--score=serial:lower:serial: (.*)",
            "--score=heap:lower:heap: (.*)",
            "--score=kept:lower:kept: (.*)");

    @Test
    void replacesConflictingFlagsAndKeepsTheRest() throws IOException {
        List<String> program =
                java(Jdk.oldest(), Moody.class, "-XX:+UseG1GC", "-Xms300m", "-Xmx300m", "-Dkept=" + SECRET);

        assertSerialWith100m(compare(Built.scratch("direct"), Built.AGENT, program, "--heap=100m"));
    }

    @Test
    void readsArgumentFiles() throws IOException {
        Path folder = Built.scratch("argfile");
        Files.writeString(
                folder.resolve("args"),
                "# flags\r\n-XX:+UseParallelGC -Xmx100m\r\n\"-Dkept=%s\" -cp \"%s\" %s"
                        .formatted(SECRET, Compare.CLASSES, Moody.class.getName()));

        assertSerialWith100m(compare(folder, Built.AGENT, List.of(Compare.JAVA, "@args")));
    }

    @Test
    void runsAScriptOfSeveralJvmsOnAnotherJdkFromAnAwkwardFolder() throws IOException {
        Path folder = Built.scratch("it's a=b, c");
        Path jar = Files.copy(Built.AGENT, folder.resolve("renamed tool.jar"));
        Files.writeString(
                folder.resolve("start.sh"), """
                java="${JAVA_HOME:-%s}/bin/java"
                "$java" -version
                "$java" -XX:+UseG1GC -Xmx300m "-Dkept=$1" -cp '%s' %s
                """.formatted(Jdk.oldest().home(), Compare.CLASSES, Moody.class.getName()));

        Child compare = compare(
                folder,
                jar,
                List.of("sh", "start.sh", SECRET),
                "--heap=100m",
                "--variant=new='" + Jdk.newest().home() + "'");

        assertSerialWith100m(compare);
        assertThat(compare.stdout()).contains("several JVMs");
        assertThat(result(compare, "new").get("collector").asText()).isEqualTo("g1");
        assertThat(result(compare, "new").get("jvmVersion").asText())
                .startsWith(Integer.toString(Jdk.newest().version()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --collectors=cms | serial, parallel
            --heap=512       | such as 512m
            --score=a:up:b   | NAME:DIRECTION:PATTERN
            --variant=G1=-Xa | name of its own
            --load=true      | go together
            """)
    void wrongUsageNamesTheCause(String option, String message) {
        Child compare = Compare.start(List.of("true"), option).finish();

        assertThat(compare.exitCode()).isEqualTo(2);
        assertThat(compare.stderr().lines().findFirst().orElseThrow()).contains(message);
    }

    private static Child compare(Path folder, Path jar, List<String> program, String... more) {
        return Compare.start(
                        folder,
                        jar,
                        program,
                        Stream.concat(OPTIONS.stream(), Stream.of(more)).toArray(String[]::new))
                .succeed();
    }

    private static void assertSerialWith100m(Child compare) throws IOException {
        JsonNode serial = result(compare, "Serial");
        assertThat(mean(serial, "/scores/serial")).isEqualTo(1);
        assertThat(mean(serial, "/scores/heap")).isBetween(90.0, 100.0);
        assertThat(mean(serial, "/scores/kept")).isEqualTo(SECRET.length());
        assertThat(serial.get("heapBytes").asLong()).isEqualTo(100L << 20);
        assertThat(json(compare).get("notes").toString()).contains("is replaced");
        try (Stream<Path> files = Files.walk(compare.folder().resolve("out"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
        }
    }
}
