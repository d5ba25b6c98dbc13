package dev.barrierscope.compare;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Heap sizes as {@code -Xmx} takes them. */
public final class HeapSizes {
    static final long MIB = 1 << 20;

    private static final String UNITS = "kmgt";
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*(?:([" + UNITS + "])(?:i?b)?)?");

    private HeapSizes() {}

    /** Parses a size that a user asks for. */
    public static long parse(String text) {
        long bytes = bytes(text);
        if (bytes < 2 * MIB || bytes > MIB << 24) {
            throw new IllegalArgumentException("use a size from 2m to 16t with its unit, such as 512m or 1.5g");
        }
        return bytes / 1024 * 1024;
    }

    /** The size in bytes, or -1 if the text is not one. */
    static long bytes(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            return -1;
        }
        int power = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2)) + 1;
        return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
    }

    static String format(long bytes) {
        int power = Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.length());
        return power == 0 ? Long.toString(bytes) : (bytes >> (10 * power)) + UNITS.substring(power - 1, power);
    }
}
