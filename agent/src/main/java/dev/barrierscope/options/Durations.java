package dev.barrierscope.options;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Durations as people type them. */
public final class Durations {
    private static final long LONGEST_MILLIS = Duration.ofDays(3650).toMillis();

    private Durations() {}

    /** Such as {@code 1m30s}. */
    public static String format(Duration duration) {
        return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }

    /** @throws IllegalArgumentException naming the valid forms */
    public static Duration parse(String text) {
        String clean = text.strip().toLowerCase(Locale.ROOT);
        int digits = 0;
        while (digits < clean.length() && "0123456789.".indexOf(clean.charAt(digits)) >= 0) {
            digits++;
        }
        long unitMillis = switch (clean.substring(digits).strip()) {
            case "ms" -> 1;
            case "s", "sec" -> 1_000;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> clean.equals("0") ? 1 : -1;
        };
        try {
            double millis = new BigDecimal(clean.substring(0, digits)).doubleValue() * unitMillis;
            if (unitMillis > 0 && millis <= LONGEST_MILLIS) {
                return Duration.ofMillis(Math.round(millis));
            }
        } catch (NumberFormatException notANumber) {
            // Reported below, like a wrong unit.
        }
        throw new IllegalArgumentException("a number with ms, s, m or h, such as 30s or 5m, up to ten years");
    }
}
