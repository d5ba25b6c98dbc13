package dev.barrierscope.it.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the collector's figures against the GC log of the same run, the threads' counters and JFR. */
class CollectorIT {
    static final String OPTIONS = "count=none,quiet=true";

    static Stream<Arguments> runs() {
        List<Arguments> runs = new ArrayList<>();
        for (Jdk jdk : Jdk.ends()) {
            for (String collector : Jvm.COLLECTORS) {
                runs.add(Arguments.of(jdk, collector, 45));
                runs.add(Arguments.of(jdk, collector, 240));
            }
        }
        return runs.stream();
    }

    @ParameterizedTest(name = "{0}, {1}, {2} rounds")
    @MethodSource("runs")
    void agreesWithTheLog(Jdk jdk, String collector, int rounds) {
        Jvm jvm = GcLog.jvm(jdk, collector).agent(OPTIONS);
        if (collector.equals("g1") && rounds > 100) {
            jvm.flags("-XX:+ExplicitGCInvokesConcurrent"); // For Remark, Cleanup and the concurrent phases.
        }
        Child child = jvm.start(Churn.class, "on-ended-thread", String.valueOf(rounds), "print-allocated")
                .succeed();
        JsonNode gc = child.profile().required("gc");
        GcLog log = GcLog.of(child);

        assertThat(child.stderr()).isEmpty();
        log.assertSamePauses(child.profile());
        long allocated = Long.parseLong(child.awaitStdout("^\\d+$").group());
        assertThat(gc.required("allocatedBytes").asLong()).isCloseTo(allocated, withinPercentage(2));
        assertThat(gc.required("jitCpuSeconds").asDouble())
                .isPositive()
                .isLessThan(gc.required("processCpuSeconds").asDouble());
        assertTimelineGrows(gc);
        if (collector.equals("epsilon")) {
            assertThat(gc.has("peakLiveBytes")).isFalse();
            assertThat(gc.at("/tlabs/refills").asLong()).isGreaterThan(rounds / 2);
            return;
        }
        assertThat(gc.get("pauses").asInt()).isGreaterThan(3);
        assertThat(gc.at("/slowestPauses/0/seconds").asDouble() * 1e3).isCloseTo(slowest(log), within(1e-6));
        assertThat(gc.get("slowestPauses").findValues("cause")).isNotEmpty();
        assertThat(gc.required("peakLiveBytes").asLong()).isBetween(4L << 20, allocated);
        assertThat(gc.required("collectorCpuSeconds").asDouble())
                .isPositive()
                .isLessThan(gc.get("processCpuSeconds").asDouble());
        if (collector.equals("shenandoah")) {
            assertThat(gc.has("tlabs")).isFalse();
            assertThat(child.profile().get("notes").toString()).contains("TLAB refills and waste are left out");
            assertThat(gc.get("timeline").findValues("tlabSizeBytes")).isNotEmpty();
        } else {
            double refills = gc.at("/tlabs/refills").asDouble();
            assertThat(refills).isGreaterThanOrEqualTo(log.sum("refills: (\\d+)"));
            // The program makes no big arrays, so TLABs hold what it allocates, and the waste.
            assertThat(refills * gc.at("/tlabs/meanSizeBytes").asDouble())
                    .isCloseTo(allocated + gc.at("/tlabs/wasteBytes").asDouble(), withinPercentage(25));
        }
        switch (collector) {
            case "g1" -> assertG1Phases(gc, log);
            case "serial", "parallel" -> assertGenerations(gc, log);
            default -> assertConcurrentTime(gc, log);
        }
    }

    @Test
    void countsRefillsAsJfrDoesAndLeavesTheRecordingAlone() throws IOException {
        Child child = GcLog.jvm(Jdk.newest(), "g1")
                .flags("-XX:TLABSize=64k", "-XX:-ResizeTLAB")
                .flags(
                        "-XX:StartFlightRecording=filename=own.jfr,settings=none,+jdk.ObjectAllocationInNewTLAB#enabled=true")
                .agent(OPTIONS)
                .start(Churn.class, "200")
                .succeed();
        LongSummaryStatistics sizes = RecordingFile.readAllEvents(child.folder().resolve("own.jfr")).stream()
                .filter(event -> event.hasField("tlabSize"))
                .mapToLong(event -> event.getLong("tlabSize"))
                .summaryStatistics();

        JsonNode tlabs = child.profile().at("/gc/tlabs");
        // The slack is for what JFR allocates before it records.
        assertThat(tlabs.required("refills").asLong()).isCloseTo(sizes.getCount(), withinPercentage(5));
        assertThat(tlabs.required("meanSizeBytes").asDouble()).isCloseTo(sizes.getAverage(), withinPercentage(5));
    }

    @Test
    void countsZgcStalls() {
        Child child = GcLog.jvm(Jdk.newest(), "zgc")
                .flags("-Xmx72m")
                .agent(OPTIONS)
                .start(Churn.class, "stall")
                .succeed();
        String stall = "Allocation Stall \\(main\\) ([\\d.]+)ms";
        GcLog log = GcLog.of(child);

        // The agent's own threads may stall too.
        JsonNode gc = child.profile().get("gc");
        assertThat(gc.required("allocationStalls").asInt())
                .isPositive()
                .isBetween(
                        log.matches(stall).size(),
                        log.matches("\\] Allocation Stall \\(").size());
        assertThat(gc.required("allocationStallSeconds").asDouble()).isGreaterThan(log.sum(stall) / 1e3 - 1e-6);
        assertThat(GcLog.recorded(child.profile(), "allocation_stall_seconds"))
                .isEqualTo(gc.get("allocationStalls").asLong());
    }

    @Test
    void countsShenandoahsPacingAsStalls() {
        Child child = GcLog.jvm(Jdk.oldest(), "shenandoah")
                .flags("-Xmx32m", "-XX:+UnlockExperimentalVMOptions", "-XX:ShenandoahPacingSurcharge=100")
                .agent(OPTIONS)
                .start(Churn.class, "30", "idle")
                .succeed();
        GcLog log = GcLog.of(child);

        // A cycle that the agent's exit sets off may be in the log alone.
        JsonNode gc = child.profile().get("gc");
        assertThat(gc.required("allocationStallSeconds").asDouble() * 1e3)
                .isPositive()
                .isBetween(log.sum(" (\\d+) of .*%\\): main$") - 1e-6, log.sum(" (\\d+) of .*%\\): [^<]") + 1e-6);
        assertThat(phase(gc, "Finish Mark").get("sum").asDouble())
                .isPositive()
                .isLessThan(gc.get("pauseSeconds").asDouble());
    }

    private static double slowest(GcLog log) {
        return log.matches(GcLog.PAUSE).stream()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .max()
                .orElseThrow();
    }

    private static void assertTimelineGrows(JsonNode gc) {
        List<Long> allocated = gc.get("timeline").findValues("allocatedBytes").stream()
                .map(JsonNode::asLong)
                .toList();
        assertThat(allocated)
                .isSorted()
                .startsWith(0L)
                .endsWith(gc.get("allocatedBytes").asLong());
    }

    private static void assertG1Phases(JsonNode gc, GcLog log) {
        for (String name : List.of(
                "Ext Root Scanning",
                "Remembered Sets",
                "Log Buffers",
                "Scan Heap Roots",
                "Code Root Scan",
                "Object Copy",
                "Termination",
                "GC Worker Other",
                "GC Worker Total",
                "Clear Logged Cards",
                "Free Collection Set")) {
            for (String column : List.of("Min", "Avg", "Max", "Diff", "Sum")) {
                assertThat(phase(gc, name)
                                        .required(column.toLowerCase(Locale.ROOT))
                                        .asDouble()
                                * 1e3)
                        .as("%s of %s", column, name)
                        .isCloseTo(log.sum("  " + name + " \\(ms\\):.* " + column + ": +([\\d.]+)"), within(1e-6));
            }
        }
        for (String name : List.of("Choose Collection Set", "Evacuate Collection Set", "Other")) {
            assertThat(phase(gc, name).get("sum").asDouble() * 1e3)
                    .as(name)
                    .isCloseTo(log.sum("  " + name + ": ([\\d.]+)ms"), within(1e-6));
        }
        assertThat(gc.required("phaseLoggingSeconds").asDouble())
                .isPositive()
                .isLessThan(gc.get("pauseSeconds").asDouble()
                        - phase(gc, "Evacuate Collection Set").get("sum").asDouble());
        assertThat(phase(gc, "Object Copy").get("parent").asText()).isEqualTo("Evacuate Collection Set");
        JsonNode cards = phase(gc, "Scan Heap Roots").at("/work/0");
        assertThat(cards.get("name").asText()).isEqualTo("Scanned Cards");
        assertThat(cards.get("sum").asDouble()).isEqualTo(log.sum("Scanned Cards:.* Sum: (\\d+)"));
        if (log.matches("\\(Mixed\\)").isEmpty()) {
            assertThat(gc.get("survivedBytes").asDouble()
                            + gc.get("promotedBytes").asDouble())
                    .isCloseTo(log.sum("Copied Bytes.* Sum: (\\d+)"), withinPercentage(1));
        }
    }

    private static void assertGenerations(JsonNode gc, GcLog log) {
        String young = "(?:DefNew|PSYoungGen): \\S+->(\\d+)K.*\\n(?:.*\\n){1,3}.*Pause Young .*ms$";
        assertThat(gc.required("survivedBytes").asDouble()).isPositive().isEqualTo(log.sum(young) * 1024);
        String mark = log.text().contains("Marking Phase") ? "Marking Phase" : "Phase 1: Mark live objects";
        assertThat(phase(gc, mark).get("sum").asDouble() * 1e3).isCloseTo(log.sum(mark + " ([\\d.]+)ms"), within(1e-6));
    }

    private static void assertConcurrentTime(JsonNode gc, GcLog log) {
        String concurrent =
                "\\[info *\\]\\[gc(?:,phases)? *\\] (?:GC\\(\\d+\\) )?(?:[YyO]: )?Concurrent .* ([\\d.]+)ms$";
        assertThat(gc.required("concurrentSeconds").asDouble() * 1e3)
                .isCloseTo(log.sum(concurrent), withinPercentage(5));
    }

    private static JsonNode phase(JsonNode gc, String name) {
        for (JsonNode phase : gc.get("phases")) {
            if (phase.get("name").asText().equals(name)) {
                return phase;
            }
        }
        throw new AssertionError("no phase " + name + " in " + gc.get("phases"));
    }
}
