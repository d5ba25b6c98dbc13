package dev.barrierscope.it.counting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.assertj.core.api.SoftAssertions;
import org.h2.Driver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks refills and outside-TLAB allocations against JFR's events in the same run. */
class RefillsIT {
    /** Of a handful of events, a few may be filed wrongly when a pause retires the TLAB at once. */
    private static final int MISFILED_IN_PAUSES = 3;

    /** Small TLABs give thousands of events a second. */
    private static final String[] SMALL_TLABS = {"-XX:TLABSize=24k", "-XX:-ResizeTLAB"};

    static Stream<Arguments> collectors() {
        return Jdk.ends().stream().flatMap(jdk -> Jvm.COLLECTORS.stream().map(collector -> arguments(jdk, collector)));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("collectors")
    void eachSiteIsWithinOnePercentOfJfr(Jdk jdk, String collector) throws IOException {
        Jvm jvm = Jvm.on(jdk).collector(collector).flags(SMALL_TLABS).agent("include=" + Recorded.class.getName());
        Child child = (collector.equals("epsilon")
                        ? jvm.flags("-Xmx1g", "-XX:EpsilonMaxTLABSize=24k")
                        : jvm.flags("-Xmx192m"))
                .start(Recorded.class, "sites")
                .succeed();
        JsonNode profile = child.profile();
        Events jfr = new Events(child);

        List<String> places = places(Recorded.class);
        compare(profile, jfr, places, MISFILED_IN_PAUSES);
        assertThat(places.stream().mapToLong(jfr::refills).sum()).isGreaterThan(5_000);
        assertThat(places.stream().mapToLong(jfr::outside).sum()).isGreaterThan(500);

        long refills = profile.at("/totals/tlabRefills").asLong();
        assertThat(count(profile, "tlab_refill_seconds", null) + count(profile, "paused_event_seconds", "tlab_refill"))
                .isEqualTo(refills);
        JsonNode sizes = distribution(profile, "tlab_size_bytes", null);
        assertThat(sizes.get("sum").asDouble() / sizes.get("count").asLong())
                .isCloseTo(jfr.meanTlabBytes(), withinPercentage(2));
        if (List.of("serial", "parallel", "g1").contains(collector)) {
            // Each of their collections is started by an allocation, mostly at one of these sites.
            assertThat(count(profile, "paused_event_seconds", "tlab_refill")
                            + count(profile, "paused_event_seconds", "outside_tlab"))
                    .isPositive();
            assertThat(child.stderr()).contains("timed apart for a pause inside");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.barrierscope.it.support.Jdk#ends")
    void theTenLeadingSitesOfH2AreWithinOnePercentOfJfr(Jdk jdk) throws IOException {
        Child child = Jvm.on(jdk)
                .collector("g1")
                .flags(SMALL_TLABS)
                .libraries(Driver.class)
                .agent("")
                .start(Recorded.class, "h2")
                .succeed();
        Events jfr = new Events(child);

        List<String> leading = jfr.refills.keySet().stream()
                .filter(place -> place.startsWith("org.h2."))
                .sorted(Comparator.comparing(jfr::refills).reversed())
                .limit(10)
                .toList();
        assertThat(leading).hasSize(10).allMatch(place -> jfr.refills(place) > 50);
        compare(child.profile(), jfr, leading, MISFILED_IN_PAUSES);
    }

    /** Where ZGC's page has no room for a TLAB, the object goes outside, and the thread is left without one. */
    @Test
    void withoutCollectionsNoEventIsMisfiled() throws IOException {
        Child child = Jvm.on(Jdk.newest())
                .collector("zgc")
                .flags(SMALL_TLABS)
                .flags("-Xmx8g", "-XX:-ZProactive", "-XX:MetaspaceSize=256m")
                .agent("include=" + Recorded.class.getName())
                .start(Recorded.class, "sites")
                .succeed();

        assertThat(child.profile().requiredAt("/gc/pauses").asLong()).isZero();
        compare(child.profile(), new Events(child), places(Recorded.class), 0);
    }

    @Test
    void refillsAreSeenAfterAnotherAgentHasChangedAPlainConstructor() throws IOException {
        Path other = Built.scratch("redefining").resolve("agent.jar");
        String manifest = "Manifest-Version: 1.0\nCan-Redefine-Classes: true\nPremain-Class: %s\n"
                .formatted(Redefining.class.getName());
        new JarOutputStream(
                        Files.newOutputStream(other), new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8))))
                .close();
        Child child = Jvm.on(Jdk.oldest())
                .collector("g1")
                .flags(SMALL_TLABS)
                .flags("-javaagent:" + other)
                .agent("")
                .start(Recorded.class, "redefined")
                .succeed();
        Events jfr = new Events(child);

        assertThat(places(Redefining.class)).singleElement().matches(place -> jfr.refills(place) > 500);
        compare(child.profile(), jfr, places(Redefining.class), MISFILED_IN_PAUSES);
    }

    @Test
    void withoutTheJvmsTablesCountingGoesOnAndRefillsAreAbsent() {
        Child child = Jvm.on(Jdk.oldest())
                .flags("-Dbarrierscope.test.hideSymbols=gHotSpotVMStructs")
                .agent("quiet=true")
                .start(Sized.class)
                .succeed();
        JsonNode site = new Source(Sized.class).site(child.profile(), "fields", "new");

        assertThat(child.stderr().lines().filter(line -> line.contains("TLAB refills")))
                .hasSize(1);
        assertThat(site.get("count").asLong()).isEqualTo(2);
        assertThat(site.has("tlabRefills")).isFalse();
        assertThat(child.profile().at("/totals").has("tlabRefills")).isFalse();
    }

    private static List<String> places(Class<?> target) {
        return new Source(target)
                .comments().keySet().stream()
                        .map(line -> target.getName() + ":" + line)
                        .toList();
    }

    private static void compare(JsonNode profile, Events jfr, List<String> places, int slack) {
        SoftAssertions softly = new SoftAssertions();
        for (String place : places) {
            for (String figure : List.of("tlabRefills", "outsideTlab")) {
                long ours = profile.get("sites")
                        .valueStream()
                        .filter(site -> place.equals(site.get("class").asText() + ":" + site.get("line")))
                        .mapToLong(site -> site.path(figure).asLong())
                        .sum();
                long theirs = figure.equals("tlabRefills") ? jfr.refills(place) : jfr.outside(place);
                softly.assertThat((double) Math.abs(ours - theirs))
                        .as("%s at %s: %d against JFR's %d", figure, place, ours, theirs)
                        .isLessThanOrEqualTo(Math.max(slack, theirs * 0.01));
            }
        }
        softly.assertAll();
    }

    private static long count(JsonNode profile, String measure, String label) {
        return distribution(profile, measure, label).get("count").asLong();
    }

    private static JsonNode distribution(JsonNode profile, String measure, String label) {
        return profile.get("distributions")
                .valueStream()
                .filter(found -> found.get("measure").asText().equals(measure)
                        && (label == null || label.equals(found.get("label").asText())))
                .findFirst()
                .orElseThrow();
    }

    /** JFR's events by {@code class:line}, with those inside clone and copyOf given to the caller. */
    private static final class Events {
        final Map<String, Long> refills = new HashMap<>();
        private final Map<String, Long> outside = new HashMap<>();
        private long tlabBytes;
        private long tlabs;

        Events(Child child) throws IOException {
            for (RecordedEvent event :
                    RecordingFile.readAllEvents(child.folder().resolve("events.jfr"))) {
                if (event.getEventType().getName().equals("jdk.JavaExceptionThrow")) {
                    // One from a probe could land inside another event, and make the recording unreadable.
                    assertThat(event.toString()).doesNotContain("dev.barrierscope.collect.Stacks");
                } else if (event.getStackTrace() != null) {
                    event.getStackTrace().getFrames().stream()
                            .filter(frame -> !isCopying(frame))
                            .findFirst()
                            .ifPresent(frame -> add(event, frame));
                }
            }
        }

        long refills(String place) {
            return refills.getOrDefault(place, 0L);
        }

        long outside(String place) {
            return outside.getOrDefault(place, 0L);
        }

        double meanTlabBytes() {
            return (double) tlabBytes / tlabs;
        }

        private void add(RecordedEvent event, RecordedFrame frame) {
            String type = frame.getMethod().getType().getName();
            (event.hasField("tlabSize") ? refills : outside).merge(type + ":" + frame.getLineNumber(), 1L, Long::sum);
            if (event.hasField("tlabSize") && type.equals(Recorded.class.getName())) {
                tlabBytes += event.getLong("tlabSize");
                tlabs++;
            }
        }

        private static boolean isCopying(RecordedFrame frame) {
            String method = frame.getMethod().getType().getName() + "."
                    + frame.getMethod().getName();
            return method.matches("java.lang.Object.clone|java.util.Arrays.copyOf.*|java.lang.reflect.Array.new.*");
        }
    }
}
