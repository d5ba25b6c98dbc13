package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sampling reads the collector's own tables, parts of which go away with the heap and with threads. */
class ShrinkingHeapIT {
    static Stream<Arguments> everyCollector() {
        return Jdk.ends().stream().flatMap(jdk -> collectors(jdk).map(collector -> Arguments.of(jdk, collector)));
    }

    static Stream<String> ofTheNewest() {
        return collectors(Jdk.newest());
    }

    @ParameterizedTest
    @MethodSource("ofTheNewest")
    void aFewRounds(String collector) {
        run(Jdk.newest(), collector, 3);
    }

    @Tag("soak")
    @ParameterizedTest
    @MethodSource("everyCollector")
    void manyRounds(Jdk jdk, String collector) {
        run(jdk, collector, 60);
    }

    /** Epsilon has no barriers, and never shrinks. */
    private static Stream<String> collectors(Jdk jdk) {
        return Stream.concat(
                        Jvm.COLLECTORS.stream(),
                        jdk.version() >= 25 ? Stream.of("generational shenandoah") : Stream.empty())
                .filter(collector -> !collector.equals("epsilon"));
    }

    private static void run(Jdk jdk, String collector, int rounds) {
        Jvm jvm = Jvm.on(jdk)
                .collector(collector.replace("generational ", ""))
                .flags(
                        "-Xms8m",
                        "-Xmx256m",
                        "-XX:MinHeapFreeRatio=5",
                        "-XX:MaxHeapFreeRatio=10",
                        "-XX:-ShrinkHeapInSteps")
                .flags("-XX:+UnlockExperimentalVMOptions", "-XX:ZUncommitDelay=1", "-XX:ShenandoahUncommitDelay=10")
                .flags("-XX:+UseAdaptiveSizePolicyWithSystemGC");
        if (collector.startsWith("generational")) {
            jvm.flags("-XX:ShenandoahGCMode=generational");
        }
        Child child = jvm.agent("paths=sampled")
                .start(ShrinkingHeap.class, "" + rounds)
                .succeed();

        assertThat(Figures.printed(child, "shrunk"))
                .as("rounds in which the heap shrank")
                .isPositive();
        JsonNode profile = child.profile();
        assertThat(Figures.stores(profile, ShrinkingHeap.class.getName(), "next"))
                .isEqualTo((long) rounds * ShrinkingHeap.THREADS * ShrinkingHeap.STORES);
        assertThat(Figures.sitesOf(profile, ShrinkingHeap.class.getName()))
                .as("sites with sampled figures")
                .anyMatch(site -> site.has("sameValue")
                        || site.path("pathBasis").toString().contains("sampled"));
    }
}
