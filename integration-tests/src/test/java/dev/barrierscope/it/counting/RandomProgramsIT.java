package dev.barrierscope.it.counting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent shares and derives counters; this checks it against a program that counts at every site. */
class RandomProgramsIT {
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void countsAreThoseOfANaiveCount(long seed) throws IOException {
        // Even seeds also raise null and bounds exceptions, which may count the rest of their straight run.
        RandomProgram program = new RandomProgram(seed, seed % 2 == 0);
        Jdk jdk = seed <= 3 ? Jdk.oldest() : Jdk.newest();
        List<String> naive = Jvm.on(jdk)
                .classPath(compile(program, true))
                .start("Driver")
                .succeed()
                .stdout()
                .lines()
                .toList();
        JsonNode profile = Jvm.on(jdk)
                .classPath(compile(program, false))
                .agent("include=Subject,paths=" + (seed % 3 == 0 ? "sampled" : "observed"))
                .start("Driver")
                .succeed()
                .profile();

        long[] counted = new long[naive.size()];
        profile.get("sites")
                .forEach(site ->
                        counted[site.get("line").asInt()] += site.get("count").asLong());
        List<String> wrong = new ArrayList<>();
        for (int line = 1; line < counted.length; line++) {
            long hits = column(naive, line, 0);
            long slack = program.faultsBefore.getOrDefault(line, List.of()).stream()
                    .mapToLong(at -> column(naive, at, 1))
                    .sum();
            if (counted[line] < hits || counted[line] > hits + slack) {
                wrong.add("line " + line + ": counted " + counted[line] + ", ran " + hits + ", slack " + slack);
            }
        }
        assertThat(wrong).isEmpty();
        assertThat(profile.get("skipped")).isEmpty();
        assertThat(profile.get("sites").size()).isGreaterThan(200);
    }

    private static long column(List<String> rows, int line, int column) {
        return Long.parseLong(rows.get(line).split(" ", -1)[column]);
    }

    private static Path compile(RandomProgram program, boolean naive) throws IOException {
        Path folder = Built.scratch("random");
        Path subject = Files.writeString(folder.resolve("Subject.java"), program.source(naive));
        Path driver = Files.writeString(folder.resolve("Driver.java"), program.driver());
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                folder.toString(),
                                subject.toString(),
                                driver.toString()))
                .isZero();
        return folder;
    }
}
