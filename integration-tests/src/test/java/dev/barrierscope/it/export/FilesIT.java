package dev.barrierscope.it.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;

class FilesIT {
    @Test
    void aSecondJvmKeepsApartAndAKilledOneLeavesItsProfileAndItsFolder() throws IOException {
        Path out = Built.scratch("shared");
        try (Child first = churn("listen=0,out=" + out)) {
            first.url();
            Churn.round(first, "first");
            long second = finish(churn("out=" + out));
            assertThat(writerOf(out.resolve(Long.toString(second)))).isEqualTo(second);

            await().atMost(Child.PATIENCE).until(() -> Files.exists(out.resolve("profile.json")));
            first.process().destroyForcibly();
            assertThat(writerOf(out)).isEqualTo(first.finish().process().pid());
        }
        long third = finish(churn("out=" + out));
        assertThat(writerOf(out)).isEqualTo(third);
    }

    @Test
    void theLogAndTheStacksAgreeWithTheProfileInAnyLocale() throws IOException {
        Child app = Jvm.on(Jdk.oldest())
                .collector("g1")
                .flags("-Xmx64m", "-Duser.language=ar", "-Duser.country=EG")
                .agent("")
                .start(Churn.class);
        Churn.round(app, "first");
        finish(app);

        Map<String, Long> logged = new HashMap<>();
        try (HistogramLogReader log = new HistogramLogReader(
                app.folder().resolve("out/histograms.hlog").toFile())) {
            while (log.nextIntervalHistogram() instanceof Histogram interval) {
                logged.merge(interval.getTag(), interval.getTotalCount(), Long::sum);
            }
        }
        List<Long> counts = new ArrayList<>();
        app.profile()
                .get("distributions")
                .forEach(one -> counts.add(one.get("count").asLong()));
        counts.removeIf(count -> count == 0);
        assertThat(logged)
                .containsKeys("tlab_refill_nanoseconds", "tlab_size_bytes", "gc_pause_nanoseconds.Pause_Full");
        assertThat(logged.values()).containsExactlyInAnyOrderElementsOf(counts);
        assertThat(app.text("out/tlab_refill.collapsed"))
                .containsPattern("Churn.main:\\d+;\\S+Churn.churn:\\d+ \\d+\n");
    }

    @Test
    void aBusyPortAndAnUnwritableFolderGetALineEachAndTheApplicationRuns() {
        try (Child first = churn("listen=0")) {
            Child second = churn("quiet=true,listen=" + first.url().getPort() + ",out=stdout.txt/results");
            finish(second);

            assertThat(second.stdout()).contains("OwnLogManager");
            assertThat(second.stderr().lines())
                    .satisfiesExactlyInAnyOrder(
                            line -> assertThat(line)
                                    .contains("cannot listen on " + first.url().getAuthority()),
                            line -> assertThat(line).contains("cannot write to ", "results"));
        }
    }

    private static Child churn(String options) {
        return Jvm.on(Jdk.newest()).agent(options).start(Churn.class);
    }

    private static long finish(Child app) {
        Churn.round(app, "last");
        app.send("end");
        return app.succeed().process().pid();
    }

    private static long writerOf(Path folder) throws IOException {
        JsonNode profile = Child.JSON.readTree(folder.resolve("profile.json").toFile());
        return profile.at("/jvm/pid").asLong();
    }
}
