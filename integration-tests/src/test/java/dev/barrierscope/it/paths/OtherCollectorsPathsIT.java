package dev.barrierscope.it.paths;

import static dev.barrierscope.it.paths.Driven.TIMES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OtherCollectorsPathsIT {
    private static final String JDKS = "dev.barrierscope.it.support.Jdk#installed";

    static Stream<Arguments> cardTables() {
        return Jdk.installed().stream().flatMap(jdk -> Stream.of(arguments(jdk, "serial"), arguments(jdk, "parallel")));
    }

    static Stream<Arguments> zgcModes() {
        return Jdk.installed().stream()
                .flatMap(jdk -> jdk.version() == 21
                        ? Stream.of(
                                arguments(jdk, "-XX:-ZGenerational", false), arguments(jdk, "-XX:+ZGenerational", true))
                        : Stream.of(arguments(jdk, "-XX:+UseZGC", jdk.version() > 21)));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("cardTables")
    void cardMarksAreCountedAndOldToYoungStoresSampled(Jdk jdk, String collector) {
        Paths paths = Paths.run(Jvm.on(jdk).collector(collector), "paths=sampled", "generations");

        paths.assertTakes("old to young", "putfield", 0, "card_mark");
        assertThat(paths.site("old to young", "putfield")
                        .at("/pathBasis/card_mark")
                        .asText())
                .isEqualTo("counted");
        assertThat(figure(paths, "old to young", "oldToYoung")).isEqualTo(TIMES);
        assertThat(figure(paths, "young to young", "oldToYoung")).isZero();
        assertThat(figure(paths, "old to young", "sameValue")).isZero();
        assertThat(figure(paths, "young to young", "sameValue")).isGreaterThan(TIMES * 99L / 100);
        assertThat(figure(paths, "half the same", "sameValue")).isCloseTo(TIMES / 2L, within(TIMES / 12L));
        // A sampler with a fixed stride of 256 would see all of these stores, or none in any run.
        assertThat(figure(paths, "every 256th", "oldToYoung")).isLessThan(TIMES / 40L);
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("zgcModes")
    void zgcIsSlowOnceForEachFieldAfterACycle(Jdk jdk, String mode, boolean generational) {
        Paths paths =
                Paths.run(Jvm.on(jdk).collector("zgc").flags(mode, "-XX:-ZProactive"), "paths=sampled", "colours");

        paths.assertTakes("first load", "arrayload", 0, "load_slow");
        paths.assertTakes("second load", "arrayload", 0, "load_fast");
        assertThat(paths.timed("load_slow")).isGreaterThan(TIMES / 2048);
        assertThat(paths.profile()
                        .get("stacks")
                        .valueStream()
                        .filter(stack -> stack.get("event").asText().equals("load_slow"))
                        .mapToLong(stack -> stack.get("weight").asLong())
                        .sum())
                .isCloseTo(TIMES, within(TIMES / 2L));
        if (generational) {
            paths.assertTakes("first store", "arraystore", 0, "store_slow");
            paths.assertTakes("second store", "arraystore", 0, "store_fast");
            assertThat(paths.timed("store_slow")).isGreaterThan(TIMES / 512);
        } else {
            assertThat(paths.site("first store", "arraystore").has("paths")).isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void zgcShowsSlowLoadsFromLongArraysByDefault(Jdk jdk) {
        Paths paths = Paths.run(Jvm.on(jdk).collector("zgc").flags("-XX:-ZProactive"), "", "colours");

        JsonNode first = paths.site("first load", "arrayload");
        assertThat(first.at("/paths/load_slow").asLong())
                .isCloseTo(TIMES, within(3 * first.at("/pathError/load_slow").asLong()));
        assertThat(paths.count("second load", "arrayload", "load_slow")).isZero();
        assertThat(paths.child().stderr()).contains("paths=sampled would add");
        if (jdk.version() >= 25) {
            paths.assertTakes("first store", "arraystore", 0, "store_slow");
            assertThat(paths.site("first store", "arraystore")
                            .at("/pathBasis/store_slow")
                            .asText())
                    .isEqualTo("observed");
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void shenandoahEnqueuesOnlyWhileMarking(Jdk jdk) {
        Paths paths = Paths.run(Jvm.on(jdk).collector("shenandoah"), "paths=sampled", "colours", "marking");

        paths.assertTakes("not marking", "putfield", 0, "satb_inactive");
        paths.assertTakes("was null", "arraystore", Paths.ENTRY_BARRIERS, "satb_null");
        paths.assertTakes("overwrites", "putfield", Paths.ENTRY_BARRIERS, "satb_enqueue", "satb_buffer_full");
        paths.assertTakes("first load", "arrayload", 0, "load_fast");
        assertThat(paths.site("overwrites", "putfield")
                        .at("/pathBasis/satb_enqueue")
                        .asText())
                .isEqualTo("observed");
        assertThat(paths.timed("satb_buffer_full")).isPositive();
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void shenandoahLoadsAreSlowWhereObjectsMove(Jdk jdk) {
        Jvm jvm = Jvm.on(jdk)
                .collector("shenandoah")
                .flags("-XX:+UnlockDiagnosticVMOptions", "-XX:ShenandoahGCHeuristics=aggressive");
        Paths paths = Paths.run(jvm, "", "evacuation");

        assertThat(paths.count("moving", "arrayload", "load_slow")).isPositive();
        assertThat(paths.count("nothing to move", "arrayload", "load_slow")).isZero();
    }

    @Test
    void generationalShenandoahMarksCards() {
        Jvm jvm = Jvm.on(Jdk.atLeast(25)).collector("shenandoah").flags("-XX:ShenandoahGCMode=generational");
        Paths.run(jvm, "", "generations").assertTakes("old to young", "putfield", 0, "card_mark");
    }

    @ParameterizedTest
    @CsvSource({"epsilon, paths=sampled, no barriers", "g1, paths=off, paths=off"})
    void withoutBarriersOrWithPathsOffThereAreNoPaths(String collector, String options, String said) {
        Paths paths = Paths.run(Jvm.on(Jdk.oldest()).collector(collector), options, "generations");

        assertThat(paths.profile().at("/totals/paths")).isEmpty();
        assertThat(paths.site("old to young", "putfield").has("paths")).isFalse();
        assertThat(paths.child().stderr()).contains(said);
    }

    @ParameterizedTest
    @CsvSource({
        "zgc, ZGlobalsForVMStructs::_instance_p, ZGC's slow paths are left out, /totals/paths/load_slow",
        "shenandoah, ShenandoahHeap::_regions, Shenandoah's slow loads are left out, /totals/paths/load_slow",
        "parallel, PSYoungGen::_reserved, old-to-young stores are left out, /totals/oldToYoung"
    })
    void aMissingSymbolLeavesOutJustItsFigures(String collector, String symbol, String said, String figure) {
        // An older ZGC has no other path to keep.
        Jdk jdk = collector.equals("zgc") ? Jdk.atLeast(25) : Jdk.newest();
        Jvm jvm = Jvm.on(jdk).collector(collector).flags("-Dbarrierscope.test.hideSymbols=" + symbol);
        Paths paths = Paths.run(jvm, "paths=sampled", "generations");

        assertThat(paths.child().stderr()).contains(said + ": this JVM does not export " + symbol);
        assertThat(paths.profile().at(figure).isMissingNode()).isTrue();
        assertThat(paths.profile().at("/totals/paths")).isNotEmpty();
        assertThat(paths.site("old to young", "putfield").get("count").asLong()).isEqualTo(TIMES);
    }

    private static long figure(Paths paths, String comment, String name) {
        return paths.site(comment, "putfield").get(name).asLong();
    }
}
