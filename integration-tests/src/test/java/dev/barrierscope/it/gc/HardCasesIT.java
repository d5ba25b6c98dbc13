package dev.barrierscope.it.gc;

import static dev.barrierscope.it.gc.CollectorIT.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The totals stay whole, and the application undisturbed, where the private log has a hard time. */
class HardCasesIT {
    /** Makes each tick move to a new file. */
    private static final String SMALL_FILES = "-Dbarrierscope.test.logLimit=1000";

    private static final String JDKS = "dev.barrierscope.it.support.Jdk#ends";

    @ParameterizedTest
    @MethodSource(JDKS)
    void losesNothingToNewFilesUnderAsyncLogging(Jdk jdk) {
        Child child = GcLog.jvm(jdk, "g1")
                .flags(SMALL_FILES, "-Xlog:async", "-Xlog:gc:stdout:none")
                .agent(OPTIONS)
                .start(Churn.class, "240")
                .succeed();

        GcLog.of(child).assertSamePauses(child.profile());
        // The application's output on stdout has its own lines, all of them, and its own decorators.
        assertThat(child.stdout().lines()).allMatch(line -> line.matches("Using G1|GC\\(\\d+\\) Pause .*ms"));
        assertThat(child.stdout().lines())
                .hasSize(1 + child.profile().at("/gc/pauses").asInt());
    }

    @ParameterizedTest
    @ValueSource(strings = {"g1", "zgc", "shenandoah"})
    void countsPausesBeforeTheAgentStarted(String collector) {
        Child child = GcLog.jvm(Jdk.newest(), collector)
                .flags("-Djava.system.class.loader=" + CollectingLoader.class.getName())
                .agent(OPTIONS)
                .start(Churn.class, "45")
                .succeed();

        JsonNode gc = child.profile().get("gc");
        assertThat(gc.get("pauses").asInt())
                .isEqualTo(GcLog.of(child).matches(GcLog.PAUSE).size());
        assertThat(gc.get("missingPauses").asInt())
                .isEqualTo(GcLog.of(child)
                        .matches("GC\\([01]\\) (?:[YO]: )?Pause .*ms$")
                        .size());
    }

    @Test
    void saysHowManyPausesWereLostWithTheOutputAndOpensAnother() {
        Child child = GcLog.jvm(Jdk.oldest(), "g1")
                .agent(OPTIONS)
                .start(Churn.class, "15", "remove-agents-log", "240")
                .succeed();

        JsonNode gc = child.profile().get("gc");
        long recorded = GcLog.recorded(child.profile(), "gc_pause_seconds");
        assertThat(gc.get("pauses").asInt())
                .isEqualTo(GcLog.of(child).matches(GcLog.PAUSE).size());
        assertThat(gc.get("missingPauses").asLong())
                .isPositive()
                .isEqualTo(gc.get("pauses").asLong() - recorded);
        assertThat(recorded).isGreaterThan(3);
    }

    @Test
    void keepsTheTotalsWithoutTheManagementModules() {
        Child child = GcLog.jvm(Jdk.oldest(), "serial")
                .flags("--limit-modules=java.base,java.instrument")
                .agent(OPTIONS)
                .start(Churn.class, "45")
                .succeed();

        assertThat(child.stderr().lines()).singleElement().asString().contains("lacks the module jdk.management");
        JsonNode gc = child.profile().get("gc");
        assertThat(gc.get("pauses").asInt())
                .isEqualTo(GcLog.of(child).matches(GcLog.PAUSE).size());
        assertThat(gc.get("missingPauses")).isEqualTo(gc.get("pauses"));
        assertThat(gc.has("allocatedBytes") || gc.has("collectorCpuSeconds") || gc.has("tlabs"))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Dbarrierscope.test.hideSymbols=gHotSpotVMStructs", "-XX:-UsePerfData"})
    void needsNeitherTablesNorPerformanceCounters(String flag) {
        Child child = GcLog.jvm(Jdk.newest(), "g1")
                .flags(flag)
                .agent(OPTIONS)
                .start(Churn.class, "45")
                .succeed();

        GcLog.of(child).assertSamePauses(child.profile());
        assertThat(child.profile().at("/gc/phases").findValuesAsText("name")).contains("Object Copy");
    }

    /** Reflection on an annotated method of the JDK does that, and delays main by 10 to 20 ms. */
    @Test
    void generatesNoProxyBeforeMain() {
        Child child = Jvm.on(Jdk.newest())
                .flags("-Xlog:class+load:file=classes.log")
                .agent(OPTIONS)
                .start(Churn.class)
                .succeed();

        String loaded = child.text("classes.log");
        assertThat(loaded.substring(loaded.indexOf("gc.GcWatcher"), loaded.indexOf("gc.MainThreadEnd")))
                .doesNotContain("$Proxy");
    }

    @Test
    void readsOnUnderASecurityManager() {
        assumeTrue(Jdk.oldest().version() == 17, "later releases refuse a security manager");
        try (Child child = GcLog.jvm(Jdk.oldest(), "g1")
                .flags(SMALL_FILES)
                .agent(OPTIONS)
                .start(Churn.class, "security-manager", "240")) {
            child.succeed();

            assertThat(child.stderr()).doesNotContain("barrierscope]");
            GcLog.of(child).assertSamePauses(child.profile());
        }
    }

    @Test
    void outlivesAFullHeap() {
        Child child = GcLog.jvm(Jdk.newest(), "serial")
                .flags("-Xms96m", "-Xmx96m")
                .agent(OPTIONS)
                .start(Churn.class, "15", "fill-heap", "15")
                .succeed();

        assertThat(child.stderr()).isEmpty();
        GcLog.of(child).assertSamePauseTotals(child.profile().get("gc"));
    }

    @Test
    void leavesOutTheWarmUp() {
        Child child = GcLog.jvm(Jdk.newest(), "parallel")
                .agent(OPTIONS + ",delay=1s")
                .start(Churn.class, "300", "print-allocated")
                .succeed();

        JsonNode gc = child.profile().get("gc");
        List<Double> pauses = GcLog.of(child).matches(GcLog.PAUSE).stream()
                .map(match -> Double.parseDouble(match.group(1)) / 1e3)
                .toList();
        int count = gc.get("pauses").asInt();
        assertThat(count).isBetween(1, pauses.size() - 1);
        double last = pauses.stream()
                .skip(pauses.size() - count)
                .mapToDouble(seconds -> seconds)
                .sum();
        assertThat(gc.get("pauseSeconds").asDouble()).isBetween(last - 1e-6, last + 1e-6);
        assertThat(GcLog.recorded(child.profile(), "gc_pause_seconds")).isEqualTo(count);
        assertThat(gc.get("allocatedBytes").asLong())
                .isLessThan(Long.parseLong(child.stdout().strip()));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void leavesNoFileEvenWhenKilled() throws IOException {
        try (Child child = Jvm.on(Jdk.newest()).agent(OPTIONS).start(Churn.class, "wait")) {
            child.awaitStdout("waiting");
            List<String> logs = new ArrayList<>();
            try (Stream<Path> open =
                    Files.list(Path.of("/proc/" + child.process().pid() + "/fd"))) {
                open.map(HardCasesIT::target)
                        .filter(file -> file.contains("/barrierscope-"))
                        .forEach(logs::add);
            }

            assertThat(logs).hasSize(2).allMatch(file -> file.endsWith("/gc.log (deleted)"));
            assertThat(Path.of(logs.get(0)).getParent()).doesNotExist();
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException e) {
            return ""; // Closed in the meantime.
        }
    }
}
