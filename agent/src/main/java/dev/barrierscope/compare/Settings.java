package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for; docs/compare.md explains it.
 *
 * @param collectors empty for all that the JVM offers
 * @param heaps in bytes, ascending; empty to keep the user's or choose one
 */
public record Settings(
        List<String> command,
        List<Collector> collectors,
        List<Long> heaps,
        List<Variant> variants,
        List<ScorePattern> scores,
        boolean equalWork,
        Window window,
        int rounds,
        @Nullable Duration timeout,
        boolean barriers,
        boolean resume,
        Path out,
        Path agentJar) {
    public static final int MOST_ROUNDS = 1000;

    /** The part of a run that is measured. */
    public sealed interface Window {
        String sentence();
    }

    public record WholeRun() implements Window {
        @Override
        public String sentence() {
            return "Each run is measured from launch to exit.";
        }
    }

    public record AfterWarmUp(Duration length) implements Window {
        @Override
        public String sentence() {
            return "Each run is measured after a warm-up of " + Text.duration((double) length.toMillis() / 1000) + ".";
        }
    }

    public record AfterMarker(Pattern marker) implements Window {
        @Override
        public String sentence() {
            return "Each run is measured from the marker line in its output.";
        }
    }

    public record UnderLoad(URI ready, String load) implements Window {
        @Override
        public String sentence() {
            return "The service is measured during the second run of the load; the first warms it up.";
        }
    }

    /** All that must stay the same for earlier runs to be comparable with later ones. */
    String identity() {
        return List.of(command, collectors, heaps, variants, scores, window).toString();
    }
}
