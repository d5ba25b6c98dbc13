package dev.barrierscope.it.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Outside;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The files in monitoring/, against a real Prometheus that scrapes the demo on G1 and on ZGC. */
class PrometheusIT {
    private static final Path MONITORING = Built.ROOT.resolve("monitoring");
    private static final List<Child> CHILDREN = new ArrayList<>();

    private static URI prometheus;

    @BeforeAll
    static void start() throws IOException {
        Path program = Outside.program("prometheus");
        Child g1 = demo(Jdk.oldest(), "g1");
        Child zgc = demo(Jdk.newest(), "zgc");
        Path folder = Built.scratch("prometheus");
        String config = Files.readString(MONITORING.resolve("prometheus.yml"))
                .replace("15s", "1s")
                .replaceAll("\\S+-rules.yml", "'" + MONITORING + "/$0'")
                .replaceAll(
                        "targets: .*",
                        "targets: ['" + g1.url().getAuthority() + "', '"
                                + zgc.url().getAuthority() + "']");
        Files.writeString(folder.resolve("prometheus.yml"), config);
        Child server = Child.start(
                folder,
                List.of(
                        program.toString(),
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:0"));
        CHILDREN.add(server);
        server.awaitStderr("Server is ready");
        prometheus = URI.create(
                "http://" + server.awaitStderr("Listening on\" address=(\\S+)").group(1) + "/api/v1/");
    }

    @AfterAll
    static void stop() {
        CHILDREN.forEach(Child::close);
    }

    @Test
    void answersRatesAndQuantilesForBothCollectors() {
        for (String collector : List.of("g1", "zgc")) {
            String of = "{collector='" + collector + "'}[5m])";
            awaitData("sum(rate(barrierscope_accesses_total" + of + ") > 0");
            awaitData("histogram_quantile(0.5, rate(barrierscope_tlab_refill_seconds_bucket" + of + ") > 0 < 0.01");
        }
    }

    @Test
    void everyQueryOfTheDashboardHasData() throws IOException {
        JsonNode dashboard =
                Child.JSON.readTree(MONITORING.resolve("grafana-dashboard.json").toFile());
        assertThat(dashboard.findValuesAsText("expr")).isNotEmpty().allSatisfy(query -> awaitData(filledIn(query)));
        for (JsonNode variable : dashboard.at("/templating/list")) {
            if (variable.get("type").asText().equals("query")) {
                awaitData(filledIn(variable.get("query").asText())
                                .replaceAll(
                                        "label_values\\((.*), (\\w+)\\)", "label_replace($1, 'set', 'yes', '$2', '.+')")
                        + " * on (set) group_left label_replace(vector(1), 'set', 'yes', '', '')");
            }
        }
    }

    @Test
    void everyRecordingRuleHasDataForBothCollectors() throws IOException {
        assertThat(find("(?<=record: )\\S+", MONITORING.resolve("recording-rules.yml")))
                .isNotEmpty()
                .allSatisfy(name -> awaitData("count(" + name + " >= 0) == 2"));
    }

    @Test
    void theAlertsReadSeriesThatExist() throws IOException {
        assertThat(find("(instance:)?barrierscope_[\\w:]+", MONITORING.resolve("alert-rules.yml")))
                // The demo passes no limit.
                .filteredOn(name -> !name.equals("barrierscope_limit_passed"))
                .isNotEmpty()
                .allSatisfy(PrometheusIT::awaitData);
    }

    @Test
    void everyQueryInTheManualHasData() throws IOException {
        assertThat(find("(?m)^(sum by|histogram_quantile|topk).*", Built.ROOT.resolve("docs/metrics.md")))
                .isNotEmpty()
                .allSatisfy(PrometheusIT::awaitData);
    }

    @Test
    void theRulesPassTheirTests() {
        String tests = MONITORING.resolve("rules-test.yml").toString();
        Child.start(
                        Built.scratch("promtool"),
                        List.of(Outside.program("promtool").toString(), "test", "rules", tests))
                .succeed();
    }

    private static Child demo(Jdk jdk, String collector) {
        Child demo = Jvm.on(jdk)
                .collector(collector)
                .flags("-Xmx96m")
                .agent("listen=0")
                .startJar(Built.DEMO, "--seconds", "900", "--threads", "1");
        CHILDREN.add(demo);
        return demo;
    }

    /** As Grafana would, with "All" chosen. */
    private static String filledIn(String query) {
        return query.replace("$__rate_interval", "5m").replaceAll("\\$\\w+", ".*");
    }

    private static void awaitData(String query) {
        URI url = prometheus.resolve("query?query=" + URLEncoder.encode(query, UTF_8));
        await(query)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .atMost(Duration.ofMinutes(2))
                .until(() -> Child.JSON.readTree(Child.get(url)).at("/data/result").findValues("value").stream()
                        .anyMatch(sample -> !sample.get(1).asText().matches("NaN|.Inf")));
    }

    private static List<String> find(String regex, Path file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
