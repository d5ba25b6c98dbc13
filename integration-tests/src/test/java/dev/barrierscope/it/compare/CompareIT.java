package dev.barrierscope.it.compare;

import static dev.barrierscope.it.compare.Compare.java;
import static dev.barrierscope.it.compare.Compare.json;
import static dev.barrierscope.it.compare.Compare.mean;
import static dev.barrierscope.it.compare.Compare.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompareIT {
    @Test
    void putsTheGuiltyLineOnTop() {
        Child compare = Compare.start(
                        java(Jdk.newest(), OldToYoung.class), "--collectors", "Parallel, G1", "--runs", "2")
                .succeed();

        JsonNode g1 = result(compare, "G1");
        JsonNode top = g1.at("/explanation/sites/0");
        assertThat(top.get("method").asText()).isEqualTo("guilty");
        assertThat(top.get("count").asLong()).isEqualTo(OldToYoung.STORES);
        assertThat(top.get("oldToYoung").asLong()).isGreaterThan(OldToYoung.STORES / 2);
        assertThat(compare.stdout()).containsPattern("G1\\n.*OldToYoung.guilty:" + top.get("line"));
        assertThat(result(compare, "Parallel").at("/causes/0").asText()).contains("OldToYoung.guilty");

        JsonNode split = g1.get("split");
        assertThat(Stream.of("baseline", "pause", "concurrent", "jit", "application")
                        .mapToDouble(part -> split.get(part + "Seconds").asDouble())
                        .sum())
                .isCloseTo(mean(g1, "/cpuSeconds"), within(1e-6));
        assertThat(g1.at("/lbo/wall").asDouble()).isGreaterThan(1);
        assertThat(mean(g1, "/pauseMaxSeconds")).isBetween(1e-5, mean(g1, "/pauseSeconds") * 1.01);
        assertThat(compare.stderr()).contains("live heap", "Expected time", " left");
        assertThat(compare.stdout()).contains("for throughput", "for CPU", "for pauses", "for memory");
        assertThat(compare.text("out/report.html")).contains("guilty");
    }

    @Test
    void runsEveryCollectorAndTheBarrierExperiment() {
        Child compare = Compare.start(
                        java(Jdk.oldest(), Moody.class, "-Dmood=grow"),
                        "--heap",
                        "400m",
                        "--runs",
                        "1",
                        "--barriers",
                        "--equal-work")
                .succeed();

        assertThat(json(compare).get("results"))
                .allSatisfy(result -> {
                    assertThat(result.get("heapBytes").asLong()).isEqualTo(400L << 20);
                    assertThat(mean(result, "/peakResidentBytes"))
                            .isBetween(1.0 * Moody.TOUCHED_BYTES, 2.5 * Moody.TOUCHED_BYTES);
                })
                .map(result -> result.get("collector").asText())
                .containsExactly("serial", "parallel", "g1", "zgc", "shenandoah", "epsilon");
        assertThat(json(compare).at("/barriers/costs"))
                .allMatch(cost -> cost.at("/wall/mean").isNumber())
                .map(cost -> cost.get("barrier").asText())
                .containsExactly("store", "load");
    }

    @Test
    void theMarkerStartsTheWindow() {
        Child compare = Compare.start(
                        java(Jdk.oldest(), Moody.class, "-Dmood=phases"),
                        "--collectors",
                        "serial",
                        "--runs",
                        "1",
                        "--marker",
                        "^warmed")
                .succeed();

        assertThat(result(compare, "Serial").at("/pauses/count").asInt()).isEqualTo(2);
    }

    @Test
    void comparesTheDemoAsAService() throws IOException {
        int port = freePort();
        String url = "http://127.0.0.1:" + port + "/";
        Child compare = Compare.start(
                        List.of(Compare.JAVA, "-jar", Built.DEMO.toString(), "--port", Integer.toString(port)),
                        "--collectors=serial,g1",
                        "--heap=256m",
                        "--runs=2",
                        "--ready=" + url + "ready",
                        "--load='" + Compare.JAVA + "' -jar '" + Built.DEMO + "' --load " + url + " --requests 30",
                        "--score=throughput:higher:throughput: (\\d+)",
                        "--score=p99:lower:p99: (.*)")
                .succeed();

        assertThat(json(compare).get("results")).hasSize(2).allSatisfy(result -> {
            assertThat(result.get("status").asText()).isEqualTo("ok");
            assertThat(mean(result, "/scores/throughput")).isPositive();
            assertThat(mean(result, "/scores/p99")).isPositive();
            assertThat(mean(result, "/cpuSeconds")).isPositive();
            assertThat(result.at("/explanation/sites")).isNotEmpty();
        });
        assertThat(compare.stdout()).contains("for score throughput", "for score p99");
        try (ServerSocket again = new ServerSocket(port)) {
            assertThat(again.isBound()).as("the service has gone").isTrue();
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        }
    }
}
