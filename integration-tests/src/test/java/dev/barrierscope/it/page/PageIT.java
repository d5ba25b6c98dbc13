package dev.barrierscope.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page in a real browser, on made-up profiles whose right figures are known. */
class PageIT {
    private static final String NAMES = "#sites tbody code";

    @AutoClose
    private static Browser browser;

    private URI page;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    private void open(Path... folders) {
        page = Reports.page(folders);
        browser.open(page);
    }

    private static ObjectNode at(ObjectNode profile, String pointer) {
        return (ObjectNode) profile.at(pointer);
    }

    @Test
    void drawsEveryPartOfAProfileInLightAndDark() throws IOException {
        open(Reports.fixture(profile -> {}));
        assertThat(browser.text("h1")).isEqualTo("G1 paused the program for 5% of 10 s");
        assertThat(browser.texts(".tile")).contains("Reference stores counted 10M 1M/s");
        assertThat(browser.text(".finding"))
                .hasLineCount(5)
                .containsSubsequence("90% of the card enqueues", "HashMap.putVal:631", "from com.acme.Cache.put:41")
                .containsSubsequence("same value", "Cache.put:42", "90% of its 8M stores", "sampled")
                .containsSubsequence("outside TLABs", "Export.buffer:7", "900 of 1k arrays, averaging 1 MiB")
                .containsSubsequence("unbalanced", "Object Copy", "30% of the pauses")
                .containsSubsequence("outside probed code", "45% of the 2 GiB");
        assertThat(browser.texts(".flow .value")).startsWith("50%", "10%", "15%", "15%", "10%", "0.04%", "95%");
        assertThat(browser.text("#pauses tbody tr")).containsPattern("Object Copy.* 250 ms 50% 2 100 ms 400 ms 300 ms");
        browser.awaitCharts("#over-time");
        browser.awaitCharts("#percentiles");

        assertThat(browser.texts(".flames button")).hasSize(5);
        browser.press("callers", "Main.main:12");
        assertThat(browser.texts(".flames button"))
                .containsExactly("TLAB refills", "com.acme.Main.main:12", "com.acme.io.Export.buffer:7");
        browser.press("callers", "Full card buffers");
        assertThat(browser.text(".flames")).contains("HashMap.putVal:631");

        browser.prefer("light");
        Object light = browser.evaluate("getComputedStyle(document.body).backgroundColor");
        browser.prefer("dark");
        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isNotEqualTo(light);
        browser.assertClean(page);
    }

    @Test
    void findsNothingInAHealthyProfileAndShowsNoZeroForAnUnmeasuredPath() throws IOException {
        open(Reports.fixture(profile -> {
            at(profile, "/run").put("paths", "observed");
            at(profile, "/totals").put("unprobedAllocationShare", 0.1);
            at(profile, "/totals/paths").retain("card_enqueue", "card_buffer_full");
            at(profile, "/sites/0/paths").put("card_enqueue", 200_000);
            at(profile, "/sites/1").put("sameValue", 3_000_000);
            at(profile, "/sites/2").put("outsideTlab", 3);
            at(profile, "/gc/phases/3").put("avg", 0.01);
        }));
        assertThat(browser.texts(".finding")).isEmpty();
        assertThat(browser.text("#overview")).contains("Nothing stands out");
        assertThat(browser.texts(".flow .value")).startsWith("not measured").doesNotContain("0%");
        assertThat(browser.text("#barriers")).contains("For 90% of the stores, the branch is not known");
        browser.assertClean(page);
    }

    @Test
    void sortsSearchesAndGroupsAHundredThousandSites() throws IOException {
        open(Reports.fixture(profile -> {
            ObjectNode model = at(profile, "/sites/3");
            ArrayNode sites = profile.putArray("sites");
            for (int i = 0; i < 100_000; i++) {
                sites.add(model.deepCopy()
                        .put("class", "p" + i % 10 + ".C" + i % 1_000)
                        .put("line", i)
                        .put("count", 10)
                        .put("bytes", i)
                        .put("weight", 100_000 - i));
            }
        }));
        assertThat(browser.text("#sites .range")).isEqualTo("1 to 15 of 100,000 rows");
        assertThat(browser.texts(NAMES)).hasSize(15).startsWith("p0.C0.put:0");
        browser.press("sites", "Bytes");
        assertThat(browser.texts(NAMES)).startsWith("p9.C999.put:99999");
        browser.press("sites", "Next");
        assertThat(browser.texts(NAMES)).startsWith("p4.C984.put:99984");
        browser.search(" PUT:54321 ");
        assertThat(browser.texts(NAMES)).containsExactly("p1.C321.put:54321");
        browser.search("");
        browser.press("sites", "Package");
        assertThat(browser.texts("#sites tbody tr")).hasSize(10).allMatch(row -> row.contains(" 100k "));
        browser.press("sites", "p3");
        assertThat(browser.texts(NAMES)).allMatch(name -> name.startsWith("p3.C"));
        assertThat(browser.text("#sites .range")).endsWith("of 100 rows");
        browser.assertClean(page);
    }

    @Test
    void namesStayText() throws IOException {
        String name = "</script><!--<script><img src=x> \"'\\ $1 é\n名";
        open(Reports.fixture(profile -> {
            at(profile, "/sites/0").put("class", name);
            at(profile, "/sites/1").put("field", name);
            at(profile, "/skipped/0").put("method", name);
            at(profile, "/gc/phases/2").put("name", name);
            at(profile, "/distributions/1").put("label", name);
            at(profile, "/run/labels").put("team", name);
            at(profile, "/stacks/1").putArray("frames").add(name);
        }));
        browser.awaitCharts("#percentiles");
        for (String part : new String[] {".finding", "#sites", "#callers", "#percentiles", "#pauses", "#notes"}) {
            assertThat(browser.text(part)).as(part).contains(name.replace('\n', ' '));
        }
        assertThat(browser.texts("img")).isEmpty();
        browser.assertClean(page);
    }

    @Test
    void showsWhatAChangeDid() throws IOException {
        open(Reports.fixture(profile -> {}), Reports.fixture(profile -> {
            at(profile, "/run").put("seconds", 5);
            at(profile, "/gc").put("pauseSeconds", 0.25);
            at(profile, "/sites/2").put("line", 9).put("bytes", 1024 * 1024 * 100);
        }));
        assertThat(browser.text(".lead")).contains("Time paused went from 500 ms to 250 ms", "differ in length");
        assertThat(browser.texts("#overview tr")).contains("Time paused observed 500 ms 250 ms −50%");
        assertThat(browser.texts("#sites tbody tr"))
                .startsWith("com.acme.io.Export.buffer 1000 MiB 100 MiB −900 MiB −90%");
        browser.press("overview", "Per second");
        assertThat(browser.texts("#overview tr")).contains("Time paused observed 50 ms/s 50 ms/s none");
        browser.awaitCharts("#percentiles");
        browser.assertClean(page);
    }
}
