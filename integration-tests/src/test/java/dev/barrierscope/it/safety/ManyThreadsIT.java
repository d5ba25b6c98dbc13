package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Outside;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts are exact however many threads there are, and threads cost little memory. */
class ManyThreadsIT {
    @ParameterizedTest(name = "{1} {0}")
    @CsvSource({"live, 2000", "short, 5000", "virtual, 100000"})
    void countsAreExact(String kind, int threads) {
        count(kind.equals("virtual") ? Jdk.atLeast(21) : Jdk.oldest(), kind, threads, "");
    }

    @Tag("soak")
    @ParameterizedTest(name = "{1} {0}")
    @CsvSource({"live, 2000", "short, 100000", "virtual, 1000000"})
    void countsAreExactAtFullSize(String kind, int threads) {
        for (Jdk jdk : kind.equals("virtual") ? List.of(Jdk.atLeast(21)) : Jdk.ends()) {
            count(jdk, kind, threads, "");
        }
    }

    @Test
    void virtualThreadsRunOnARewrittenJdk() {
        assertRewritten(count(Jdk.atLeast(21), "virtual", 10_000, "include=*," + Figures.EVERYTHING));
    }

    @Test
    void aVirtualThreadThatGivesWayInASlowPathLosesNoCount() {
        Child child = Jvm.on(Jdk.atLeast(21))
                .flags("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED")
                .agent("paths=sampled")
                .start(MovingThreads.class)
                .succeed();

        assertThat(Figures.printed(child, "yields")).isGreaterThan(1_000);
        assertThat(Figures.stores(child.profile(), MovingThreads.class.getName(), "item"))
                .isEqualTo(MovingThreads.THREADS * MovingThreads.STORES);
    }

    @Test
    void platformThreadsRunOnARewrittenJdk() {
        assertRewritten(count(Jdk.oldest(), "short", 500, "include=*," + Figures.EVERYTHING));
    }

    @Test
    void fiveHundredThreadsOnH2AddUnder100Megabytes() {
        Outside.require(Files.exists(Path.of("/proc/self/status")), "Linux");
        long plain = memory(false);
        long measured = memory(true);
        System.out.println("500 threads on H2: " + plain + " bytes, with the agent " + measured);
        assertThat(measured - plain).isLessThan(100_000_000);
    }

    /** The heap is resident from the start in both runs, so what is live in it is added. */
    private static long memory(boolean withAgent) {
        Jvm jvm = Jvm.on(Jdk.newest())
                .collector("g1")
                .flags("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
                .libraries(org.h2.Driver.class);
        try (Child child = (withAgent ? jvm.agent("listen=0") : jvm).start(DatabaseThreads.class, "10")) {
            assertThat(Figures.printed(child, "rows")).isEqualTo(5_000);
            if (withAgent) {
                assertThat(Figures.scrape(child)).contains("org.h2.");
            }
            child.send("");
            child.succeed();
            return Figures.printed(child, "resident") + Figures.printed(child, "heap");
        }
    }

    private static JsonNode count(Jdk jdk, String kind, int threads, String options) {
        Child child = Jvm.on(jdk)
                .flags("-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal")
                .agent(options)
                .start(ManyThreads.class, kind, "" + threads);
        child.send("");
        JsonNode profile = child.succeed().profile();
        assertThat(Figures.stores(profile, ManyThreads.class.getName(), "item"))
                .isEqualTo((long) threads * ManyThreads.STORES);
        assertThat(profile.at("/classes/limitsPassed")).isEmpty();
        return profile;
    }

    private static void assertRewritten(JsonNode profile) {
        assertThat(Figures.sitesOf(profile, "java.lang.String")).isNotEmpty();
        assertThat(profile.get("skipped"))
                .allSatisfy(skip -> assertThat(skip.get("reason").asText()).contains("size limit"));
    }
}
