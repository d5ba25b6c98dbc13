package dev.barrierscope.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each use of the page in a real browser, on what the agent and {@code compare} really produce. */
class RealRunsIT {
    @AutoClose
    private static Browser browser;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    @Test
    void theLivePageFollowsTheJvmAndKeepsTheReadersSearch() throws IOException {
        try (Child jvm = Jvm.on(Jdk.newest()).collector("g1").agent("listen=0").start(Churn.class, "wait")) {
            URI page = jvm.url();
            jvm.awaitStdout("done");
            browser.open(page);
            browser.awaitText("#sites", "Churn.round");
            browser.search("churn.round arraystore");
            assertThat(browser.texts("#sites tbody tr"))
                    .singleElement()
                    .asString()
                    .contains(" 500k");

            jvm.send("again");
            browser.awaitText("#sites tbody tr", " 1M");
            assertThat(browser.texts("#sites tbody tr")).hasSize(1);
            assertThat(browser.evaluate("document.activeElement.value")).isEqualTo("churn.round arraystore");
            assertThat(browser.text("#barriers")).contains("card_enqueue");
            browser.awaitCharts("#over-time");
            browser.assertClean(page, page.resolve("profile.json"));

            assertThat(browser.evaluate(
                            "[refreshMillis(5, 1e5), refreshMillis(900, 1e5), refreshMillis(5, 3e7)].join()"))
                    .as("waits for a small, a slow and a large profile")
                    .isEqualTo("2000,18000,120000");
        }
        browser.awaitText("#status", "The JVM does not answer");
        assertThat(browser.text("#sites tbody tr")).contains(" 1M");
    }

    @Test
    void reportsOnOtherCollectorsAloneAndSideBySide() throws IOException {
        Path zgc = profile("zgc", "paths=sampled");
        URI alone = Reports.page(zgc);
        browser.open(alone);
        assertThat(browser.text("#barriers")).contains("load_slow").doesNotContain("card_enqueue");
        assertThat(browser.evaluate("noteSentence('for more, run `a --b` once').innerHTML")
                        .toString())
                .matches("For more, run <code.*>--b</code></code> once\\.");
        browser.assertClean(alone);

        URI pair = Reports.page(profile("epsilon", "count=none"), zgc);
        browser.open(pair);
        assertThat(browser.text("main")).contains("The collectors differ", "Epsilon has no barriers");
        browser.assertClean(pair);
    }

    @Test
    void drawsAComparison() throws IOException {
        String java = Jdk.oldest().tool("java").toString();
        Child compare = Jvm.on(Jdk.oldest())
                .startJar(
                        Built.AGENT,
                        "compare",
                        "--collectors=g1,serial",
                        "--heap=24m,32m",
                        "--runs=2",
                        "--out=out",
                        "--",
                        java,
                        // In so small a heap G1 may start marking, and SATB enqueues would be the commonest path.
                        "-XX:-G1UseAdaptiveIHOP",
                        "-XX:InitiatingHeapOccupancyPercent=100",
                        "-cp",
                        Built.home(Churn.class).toString(),
                        Churn.class.getName())
                .succeed();
        Path folder = compare.folder().resolve("out");
        String written = Files.readString(folder.resolve("report.html"));
        URI page = Reports.page(folder);
        assertThat(Files.readString(Path.of(page)).equals(written))
                .as("report writes the same page as compare")
                .isTrue();

        browser.open(page);
        assertThat(browser.text("#verdict")).contains("Best for throughput");
        assertThat(browser.texts("#overhead .whisker")).hasSize(8);
        assertThat(browser.text("#causes")).contains("Application threads");
        assertThat(browser.texts("#causes li").stream().map(cause -> cause.replaceFirst("^.*?: ", "")))
                .doesNotHaveDuplicates();
        browser.awaitCharts("#heap-size");
        browser.awaitCharts("#pauses");
        assertThat(browser.text("#sites")).contains("Churn.round", "card enqueues");
        assertThat(browser.texts("#sites tbody td:first-child")).isNotEmpty().doesNotHaveDuplicates();
        browser.assertClean(page);
    }

    /** The file is as the first release wrote it, from a calibrated run with --barriers. */
    @Test
    void drawsEstimatedAndMeasuredBarriers() throws IOException {
        Path file = Built.scratch("saved").resolve("renamed.json");
        try (InputStream saved = new GZIPInputStream(getClass().getResourceAsStream("comparison.json.gz"))) {
            Files.copy(saved, file);
        }
        URI page = Reports.page(file);
        browser.open(page);
        assertThat(browser.texts(".verdict")).hasSize(4);
        assertThat(browser.texts(".verdict").get(0))
                .contains("No clear winner", "1.85 s", "-XX:+UseParallelGC -Xmx96m");
        assertThat(browser.text("#verdict")).contains("disturbed 4 runs");
        assertThat(browser.texts("#overhead .whisker.open-right"))
                .as("the interval of 721%")
                .isNotEmpty();
        assertThat(browser.text("#causes")).containsPattern("G1 96m .* 16.2% ±32.2% 2.9% to 5.9%");
        assertThat(browser.texts("#barriers tbody tr")).hasSize(4).contains("Store barrier, CPU time 12.8% ±3.2%");
        browser.assertClean(page);
    }

    private static Path profile(String collector, String options) {
        Jvm jvm = Jvm.on(Jdk.newest()).collector(collector).flags("-Xmx128m").agent(options);
        return jvm.start(Churn.class).succeed().folder().resolve("out");
    }
}
