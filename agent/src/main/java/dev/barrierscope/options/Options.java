package dev.barrierscope.options;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The agent's options; docs/options.md explains them.
 *
 * @param include class-name patterns; empty for the default scope
 * @param listen null for {@code off}
 * @param out absolute, with {@code %p} filled in
 * @param control a file through which another process starts and ends the measured window
 * @param labels added to every series
 */
public record Options(
        CountLevel count,
        PathMode paths,
        List<String> include,
        List<String> exclude,
        @Nullable Listen listen,
        @Nullable Path out,
        @Nullable Duration delay,
        @Nullable Duration duration,
        @Nullable Path control,
        Map<String, String> labels,
        boolean strict,
        boolean quiet) {

    /** Throws an {@link IllegalArgumentException} whose one line names the wrong option and its valid values. */
    public static Options parse(String text) {
        return parse(text, "");
    }

    /** The same, with relative paths starting from this directory. */
    public static Options parse(String text, String directory) {
        return new OptionParser(directory).parse(text);
    }

    /** Whether the text asks for {@code strict}, even if another option in it is wrong. */
    public static boolean asksForStrict(String text) {
        return OptionParser.asksForStrict(text);
    }
}
