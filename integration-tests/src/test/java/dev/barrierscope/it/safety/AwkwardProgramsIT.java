package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Programs that agents tend to break behave as they do without one. A program's header may say {@code // jdk: 17} or
 * {@code 21+}, give {@code // flags:}, and list under {@code // counts:} the classes that must be counted, if those are
 * others than its own.
 */
class AwkwardProgramsIT {
    private static final Map<Jdk, Path> COMPILED = new HashMap<>();

    record Program(Path source, List<String> lines) {
        static Program read(Path source) {
            try {
                return new Program(source, Files.readAllLines(source));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        List<String> header(String key) {
            String start = "// " + key + ": ";
            return lines.stream()
                    .filter(line -> line.startsWith(start))
                    .flatMap(line -> Stream.of(line.substring(start.length()).split(" ")))
                    .toList();
        }

        boolean runsOn(Jdk jdk) {
            return header("jdk").stream()
                    .allMatch(wanted -> wanted.endsWith("+")
                            ? jdk.version() >= Integer.parseInt(wanted.replace("+", ""))
                            : jdk.version() == Integer.parseInt(wanted));
        }

        @Override
        public String toString() {
            return source.getFileName().toString().replace(".java", "");
        }
    }

    static Stream<Arguments> runs() {
        return Jdk.ends().stream()
                .flatMap(jdk -> sources(jdk).stream()
                        .filter(program -> !program.header("Guards").isEmpty())
                        .map(program -> Arguments.of(program, jdk)));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("runs")
    void behavesAsWithoutTheAgent(Program program, Jdk jdk) {
        compare(program, jdk, false);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("runs")
    void alsoWithEveryProbe(Program program, Jdk jdk) {
        compare(program, jdk, true);
    }

    private static void compare(Program program, Jdk jdk, boolean everyProbe) {
        // Sampling hands objects to the agent, so they escape.
        String most = program.toString().equals("EscapeAnalysis") ? "count=all" : Figures.EVERYTHING;
        try (Child plain = jvm(program, jdk).start(program.toString());
                Child measured = jvm(program, jdk)
                        .agent("listen=0," + (everyProbe ? most : ""))
                        .start(program.toString())) {
            assertThat(plain.finish().stdout()).as("%s", plain).isNotEmpty();
            assertThat(measured.finish().stdout()).as("%s", measured).isEqualTo(plain.stdout());
            assertThat(measured.exitCode()).as("%s", measured).isEqualTo(plain.exitCode());
            assertThat(measured.stderr()).doesNotContain("internal error", "\tat dev.barrierscope");
            assertCounted(program, measured.profile());
        }
    }

    private static void assertCounted(Program program, JsonNode profile) {
        List<String> tooBig = profile.get("skipped")
                .valueStream()
                .filter(skip -> skip.get("reason").asText().contains("size limit"))
                .map(skip -> skip.get("class").asText())
                .toList();
        List<String> named = program.header("counts");
        for (String className : named.isEmpty() ? List.of(program.toString()) : named) {
            if (named.isEmpty() || !tooBig.contains(className)) {
                assertThat(Figures.sitesOf(profile, className))
                        .as("sites of %s", className)
                        .isNotEmpty();
            }
        }
    }

    private static Jvm jvm(Program program, Jdk jdk) {
        Path classes = COMPILED.computeIfAbsent(
                jdk,
                key -> Inputs.compile(
                        key, sources(key).stream().map(Program::source).toList(), List.of(Path.of("."))));
        return Jvm.on(jdk).classPath(classes).flags(program.header("flags").toArray(String[]::new));
    }

    private static List<Program> sources(Jdk jdk) {
        return Inputs.filesIn(Inputs.SOURCES.resolve("cases")).stream()
                .map(Program::read)
                .filter(program -> program.runsOn(jdk))
                .toList();
    }
}
