package dev.barrierscope.compare;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** How to find one figure in a program's output. */
public record ScorePattern(String name, Kind kind, Pattern pattern) {
    private static final String USAGE = "use NAME:DIRECTION:PATTERN with higher, lower, count or rate as the"
            + " direction, such as 'p99:lower:p99: ([0-9.]+) ms'";
    private static final Pattern NUMBER =
            Pattern.compile("([-+]?[.]?\\d(?:[\\d.,_]*\\d)?(?:[eE][-+]?\\d+)?)\\s*(\\p{L}*)");
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3})+|.*,.*\\.\\d.*");

    /** Load tools change the unit with the value. Times become milliseconds. */
    private static final Map<String, Double> UNITS =
            Map.of("ns", 1e-6, "us", 1e-3, "\u00b5s", 1e-3, "s", 1e3, "k", 1e3, "K", 1e3, "M", 1e6);

    public enum Kind {
        HIGHER,
        LOWER,
        /** The operations done in the measured window. */
        COUNT,
        /** Operations a second. */
        RATE
    }

    public static ScorePattern parse(String text) {
        String[] parts = text.split(":", 3);
        if (parts.length < 3 || parts[0].isBlank() || parts[2].isBlank()) {
            throw new IllegalArgumentException(USAGE);
        }
        Pattern pattern = regex(parts[2]);
        try {
            return new ScorePattern(
                    parts[0].strip(), Kind.valueOf(parts[1].strip().toUpperCase(Locale.ROOT)), pattern);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(USAGE, e);
        }
    }

    /** Compiles a pattern, or says in one line what is wrong with it. */
    public static Pattern regex(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("not a regular expression: " + e.getDescription(), e);
        }
    }

    boolean higherIsBetter() {
        return kind != Kind.LOWER;
    }

    /** The first number in the pattern's first group, or in its whole match if it has no group. */
    @Nullable
    Double find(String line) {
        Matcher match = pattern.matcher(line);
        String text = match.find() ? match.group(Math.min(1, match.groupCount())) : null;
        Matcher number = NUMBER.matcher(text == null ? "" : text);
        if (!number.find()) {
            return null;
        }
        try {
            double value = Double.parseDouble(plain(number.group(1))) * UNITS.getOrDefault(number.group(2), 1.0);
            return Double.isFinite(value) ? value : null;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Takes 1,234.5 and 1.234,5 alike. */
    private static String plain(String written) {
        String digits = written.replace("_", "");
        if (GROUPED.matcher(digits).matches()) {
            return digits.replace(",", "");
        }
        return digits.contains(",") ? digits.replace(".", "").replace(',', '.') : digits;
    }
}
