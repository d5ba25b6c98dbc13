package dev.barrierscope.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Figures and lists inside sentences. */
final class Text {
    private Text() {}

    /** To three significant digits, but with every digit of a whole part. */
    static String number(double value) {
        return Math.abs(value) >= 100
                ? Long.toString(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, Math.abs(share) < 0.1 ? "%.1f%%" : "%.0f%%", share * 100);
    }

    static String time(double seconds) {
        return Math.abs(seconds) < 1 ? number(seconds * 1000) + " ms" : number(seconds) + " s";
    }

    static String bytes(double bytes) {
        return number(bytes / HeapSizes.MIB) + " MiB";
    }

    /** A time to wait. */
    static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole < 60) {
            return seconds < 10 ? time(seconds) : whole + " s";
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole / 60 % 60 + " min";
    }

    static String list(List<String> names) {
        int last = names.size() - 1;
        return last < 1
                ? String.join("", names)
                : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }
}
