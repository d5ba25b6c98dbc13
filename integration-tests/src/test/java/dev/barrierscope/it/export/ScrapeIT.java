package dev.barrierscope.it.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import dev.barrierscope.it.support.Outside;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ScrapeIT {
    @ParameterizedTest
    @FieldSource("dev.barrierscope.it.support.Jvm#COLLECTORS")
    void scrapesAreCleanBoundedAndExactAndLeaveLoggingToTheApplication(String collector) throws IOException {
        try (Child app = Jvm.on(Jdk.newest())
                .collector(collector)
                .flags(collector.equals("epsilon") ? "-Xmx512m" : "-Xmx64m")
                .agent("listen=0,label=team:search")
                .start(Churn.class)) {
            Churn.round(app, "first");
            Map<String, Double> before = samples(Child.get(app.url().resolve("metrics")));
            Churn.round(app, "second");
            String text = Child.get(app.url().resolve("metrics"));
            Map<String, Double> after = samples(text);
            app.send("end");

            assertThat(app.succeed().stdout()).contains("OwnLogManager");
            assertThat(after).hasSizeLessThan(1_000);
            assertThat(after.keySet())
                    .allMatch(key -> key.contains("collector=\"" + collector + "\"") && key.contains("team=\"search\""))
                    .noneMatch(key -> key.contains("(further)"));
            assertThat(after).allSatisfy((key, value) -> {
                if (key.matches("\\w+_(total|bucket|sum|count)\\{.*")) {
                    assertThat(value).as(key).isGreaterThanOrEqualTo(before.getOrDefault(key, 0.0));
                }
            });
            assertThat(after.entrySet())
                    .filteredOn(sample -> sample.getKey().matches("barrierscope_site_executions_total.*Churn.churn:.*"))
                    .extracting(Map.Entry::getValue)
                    .containsExactly(2.0 * Churn.STORES, 2.0 * Churn.STORES);
            assertCleanForPromtool(text);
        }
    }

    private static void assertCleanForPromtool(String text) throws IOException {
        Child check = Child.start(
                Built.scratch("promtool"), List.of(Outside.program("promtool").toString(), "check", "metrics"));
        check.send(text);
        check.process().getOutputStream().close();
        assertThat(check.succeed().stderr()).isEmpty();
    }

    private static Map<String, Double> samples(String text) {
        return text.lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    }
}
