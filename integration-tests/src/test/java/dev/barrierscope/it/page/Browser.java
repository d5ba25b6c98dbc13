package dev.barrierscope.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Outside;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium with a laptop's window, which notes every console message and every request. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Outside.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1366,768",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium will not start as root otherwise.
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Outside.program("chromedriver").toFile())
                        .build(),
                options);
    }

    void open(URI url) {
        driver.get("about:blank");
        driver.manage().logs().get("browser");
        driver.manage().logs().get("performance");
        driver.get(url.toString());
    }

    /** The text of each match, with all white space as single spaces. */
    List<String> texts(String selector) {
        List<?> texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText.replace(/\\s+/g, ' ').trim())",
                selector);
        return texts.stream().map(String::valueOf).toList();
    }

    String text(String selector) {
        return String.join("\n", texts(selector));
    }

    void awaitText(String selector, String part) {
        Awaitility.await()
                .atMost(Child.PATIENCE)
                .untilAsserted(() -> assertThat(text(selector)).contains(part));
    }

    /** Waits for the charts under the selector, which are drawn in the frame after the page. */
    void awaitCharts(String selector) {
        int charts = texts(selector + " .chart").size();
        assertThat(charts).as("charts in %s", selector).isPositive();
        Awaitility.await()
                .atMost(Child.PATIENCE)
                .until(() -> texts(selector + " .chart canvas").size() >= charts);
    }

    /** Presses the first button with that text inside the element with that id. */
    void press(String id, String label) {
        WebElement button = driver.findElement(By.xpath("//*[@id='" + id + "']//button[.='" + label + "']"));
        driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", button);
        button.click();
    }

    void search(String words) {
        driver.findElement(By.cssSelector("input[type=search]"))
                .sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, words);
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    void prefer(String colourScheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    }

    /** Asserts that the page has logged nothing, fits the window, shows no stray value and asked only for these. */
    void assertClean(URI... allowed) throws IOException {
        assertThat(driver.manage().logs().get("browser").getAll()).isEmpty();
        List<URI> requests = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get("performance")) {
            JsonNode event = Child.JSON.readTree(entry.getMessage()).path("message");
            String url = event.at("/params/request/url").asText();
            if (event.path("method").asText().equals("Network.requestWillBeSent") && !url.startsWith("data:")) {
                requests.add(URI.create(url));
            }
        }
        assertThat(requests).isNotEmpty().isSubsetOf(allowed);
        assertThat(text("main")).doesNotContain("NaN", "undefined", "Infinity", "[object");
        assertThat(evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
