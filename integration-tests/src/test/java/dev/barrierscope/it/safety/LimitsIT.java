package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;

/** Past a limit the program runs on, and there is one line and a metric. {@link ManyClassesIT} passes the fourth. */
class LimitsIT {
    /** A lack of address space has the same effect as too many threads, and is easier to bring about. */
    @Test
    void threads() {
        try (Child child = Jvm.on(Jdk.atLeast(21))
                .flags("-XX:+UnlockDiagnosticVMOptions")
                .flags("-XX:NativeMemoryTracking=summary", "-XX:MallocLimit=other:1200m:oom")
                .agent("listen=0")
                .start(ManyThreads.class, "live", "200")) {
            assertPassed(child, "threads");
            assertThat(child.profile().at("/classes/limitsPassed/0").asText()).isEqualTo("threads");
        }
    }

    /** Sampled stores take the most ids. */
    @Test
    void sites() {
        try (Child child = manySites("paths=sampled", 2_000, false)) {
            child.awaitStdout("done");
            assertThat(Figures.metric(Figures.scrape(child), "barrierscope_allocations_total", "\"newarray\""))
                    .isEqualTo(1);
            assertPassed(child, "sites");
        }
    }

    @Test
    void aMethodWithoutRoomForEveryProbeIsStillCounted() {
        JsonNode profile = Jvm.on(Jdk.newest())
                .collector("g1")
                .agent("")
                .libraries(ClassReader.class)
                .start(LargeMethods.class)
                .succeed()
                .profile();

        assertThat(Figures.stores(profile, "gen.Stores", "slot")).isEqualTo(LargeMethods.SITES);
        assertThat(Figures.sitesOf(profile, "gen.Stores")).noneMatch(site -> site.has("paths"));
        assertThat(profile.get("notes").toString()).contains("too large for every probe");
    }

    @Tag("soak")
    @Test
    void counters() {
        try (Child child = manySites("paths=off", 2_200, true)) {
            child.awaitStdout("done");
            assertThat(Figures.metric(
                            Figures.scrape(child), "barrierscope_accesses_total", "\"putstatic\"", "\"reference\""))
                    .isBetween(2_000_000L, 2_200L * ManySites.STORES);
            assertPassed(child, "counters");
        }
    }

    private static Child manySites(String options, int classes, boolean run) {
        return Jvm.on(Jdk.newest())
                .collector("g1")
                .flags("-Xmx3g", Figures.withoutFiles("include=gen.*," + options))
                .libraries(ClassReader.class)
                .start(ManySites.class, "" + classes, "" + run);
    }

    private static void assertPassed(Child child, String limit) {
        child.awaitStdout("done");
        Figures.assertPassed(child, limit);
        child.send("");
        child.succeed();
    }
}
