package dev.barrierscope.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import java.util.List;
import java.util.stream.Stream;

/** Reads figures out of what the agent and the programs have written. */
final class Figures {
    /** The settings that put the most code into a method. */
    static final String EVERYTHING = "count=all,paths=sampled";

    private Figures() {}

    static List<JsonNode> sitesOf(JsonNode profile, String className) {
        return profile.get("sites")
                .valueStream()
                .filter(site -> site.get("class").asText().equals(className))
                .toList();
    }

    /** How often this class's code has written a field of this name. */
    static long stores(JsonNode profile, String className, String field) {
        return sitesOf(profile, className).stream()
                .filter(site -> site.get("op").asText().startsWith("put")
                        && site.path("field").asText().equals(field))
                .mapToLong(site -> site.get("count").asLong())
                .sum();
    }

    static String scrape(Child child) {
        return Child.get(child.url().resolve("metrics"));
    }

    /** The value of the one series of this name that has all these labels. */
    static long metric(String scrape, String name, String... labels) {
        List<String> series = scrape.lines()
                .filter(line -> line.startsWith(name + "{") && Stream.of(labels).allMatch(line::contains))
                .toList();
        assertThat(series).as("series of %s with %s", name, List.of(labels)).hasSize(1);
        return (long) Double.parseDouble(series.get(0).substring(series.get(0).lastIndexOf(' ') + 1));
    }

    /** The number on the line of stdout that starts with these words, once it is there. */
    static long printed(Child child, String words) {
        return Long.parseLong(child.awaitStdout("^" + words + " (\\d+)\\R").group(1));
    }

    /** Asserts that a running JVM has passed this limit and no other, and has said so once. */
    static void assertPassed(Child child, String limit) {
        String scrape = scrape(child);
        assertThat(metric(scrape, "barrierscope_limit_passed", "limit=\"" + limit + "\""))
                .isEqualTo(1);
        assertThat(metric(scrape(child), "barrierscope_limits_passed")).isEqualTo(1);
        assertThat(child.stderr()).containsOnlyOnce("past the limit of " + limit.replace('_', ' ') + ":");
    }

    /** Serves HTTP and writes no files, for programs with more sites than a test should put on disk. */
    static String withoutFiles(String options) {
        return "-javaagent:" + Built.AGENT + "=listen=0," + options;
    }
}
