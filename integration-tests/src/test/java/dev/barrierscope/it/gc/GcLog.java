package dev.barrierscope.it.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The application's own GC log, read with regular expressions, as a second route to the agent's figures. */
record GcLog(String text) {
    static final String PAUSE = "GC\\(\\d+\\) (?:[YyO]: )?Pause .* ([\\d.]+)ms$";

    /** A JVM that writes the log, with a heap in which the agent's work at exit sets off no collection. */
    static Jvm jvm(Jdk jdk, String collector) {
        Jvm jvm = Jvm.on(jdk)
                .collector(collector)
                .flags("-Xmx3g", "-Xlog:gc*,gc+phases=debug,gc+tlab=debug:file=gc.log::filecount=0");
        return List.of("serial", "parallel", "g1").contains(collector) ? jvm.flags("-Xms256m", "-Xmn48m") : jvm;
    }

    static GcLog of(Child child) {
        return new GcLog(child.text("gc.log"));
    }

    List<MatchResult> matches(String regex) {
        return Pattern.compile(regex, Pattern.MULTILINE).matcher(text).results().toList();
    }

    /** Adds up the first group of every match. */
    double sum(String regex) {
        return matches(regex).stream()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .sum();
    }

    void assertSamePauseTotals(JsonNode gc) {
        double seconds = sum(PAUSE) / 1e3;
        assertThat(gc.required("pauses").asInt())
                .as("pauses")
                .isEqualTo(matches(PAUSE).size());
        assertThat(gc.required("pauseSeconds").asDouble()).isCloseTo(seconds, within(Math.max(0.003, seconds * 0.05)));
    }

    /** Every pause is in the totals, to the microsecond, and in the histograms. */
    void assertSamePauses(JsonNode profile) {
        JsonNode gc = profile.required("gc");
        assertSamePauseTotals(gc);
        assertThat(gc.required("pauseSeconds").asDouble()).isCloseTo(sum(PAUSE) / 1e3, within(1e-6));
        assertThat(gc.required("missingPauses").asInt()).as("missing pauses").isZero();
        assertThat(recorded(profile, "gc_pause_seconds"))
                .isEqualTo(gc.get("pauses").asLong());
    }

    /** How many values the histograms of a measure hold. */
    static long recorded(JsonNode profile, String measure) {
        long count = 0;
        for (JsonNode distribution : profile.required("distributions")) {
            count += distribution.get("measure").asText().equals(measure)
                    ? distribution.get("count").asLong()
                    : 0;
        }
        return count;
    }
}
