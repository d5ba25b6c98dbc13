package dev.barrierscope.gc;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A view of one line, {@code [123ns] GC(7)   text}, with a cursor. It allocates nothing, since G1 writes a hundred lines
 * a pause. Numbers may have a decimal comma: the JVM prints them in the process's locale.
 */
final class LogLine {
    static final long NONE = -1;

    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private int at;

    long nanos;
    /** The number of the collection, or {@link #NONE}. */
    long gcId;

    int indent;

    /** Returns false unless the line has a time stamp. */
    boolean open(byte[] source, int from, int to) {
        bytes = source;
        at = from;
        end = to;
        while (end > at && bytes[end - 1] <= ' ') {
            end--;
        }
        if (!skip("[")) {
            return false;
        }
        nanos = skip("-") ? -integer() : integer();
        if (!skip("ns")) {
            return false;
        }
        skipSpaces();
        if (!skip("] ")) {
            return false;
        }
        gcId = NONE;
        if (skip("GC(")) {
            gcId = integer();
            skip(") ");
        }
        indent = skipSpaces();
        start = at;
        return at < end;
    }

    /** Makes the text begin at the cursor. */
    void dropPrefix() {
        skipSpaces();
        start = at;
    }

    void rewind() {
        at = start;
    }

    void moveTo(int index) {
        at = index;
    }

    /** Moves past the text if it is at the cursor. */
    boolean skip(String text) {
        if (!matches(at, text)) {
            return false;
        }
        at += text.length();
        return true;
    }

    /** Moves past the next occurrence of the text, if there is one. */
    boolean find(String text) {
        byte[] source = bytes;
        int first = text.charAt(0);
        for (int from = at, to = end; from < to; from++) {
            if (source[from] == first && matches(from, text)) {
                at = from + text.length();
                return true;
            }
        }
        return false;
    }

    boolean startsWith(String text) {
        return matches(start, text);
    }

    boolean endsWith(String text) {
        return end - text.length() >= start && matches(end - text.length(), text);
    }

    int cursor() {
        return at;
    }

    /** The whole number after the next occurrence of a label, or {@link #NONE}. */
    long integerAfter(String label) {
        return find(label) ? integer() : NONE;
    }

    /** The size after the next occurrence of a label, such as {@code 27M}, in bytes, or {@link #NONE}. */
    long bytesAfter(String label) {
        return find(label) ? size() : NONE;
    }

    /** The last size in a row of ZGC's heap table, such as {@code 4M (5%)}. */
    long lastMegabytes() {
        int from = end;
        while (from > start && !matches(from, "M (")) {
            from--;
        }
        at = wordStart(from);
        return size();
    }

    /** The duration that ends the line, such as {@code 1.250ms}, in nanoseconds, or {@link #NONE}. */
    long duration() {
        if (!endsWith("ms")) {
            return NONE;
        }
        at = wordStart(end);
        return isDigit(at) ? millionths() : NONE;
    }

    /** Where the last word begins, which is the duration of a phase. */
    int lastWord() {
        return wordStart(end);
    }

    /** Where the first word begins that is a number: the sizes and the duration after the title of a pause. */
    int firstNumber() {
        int from = start + 1;
        while (from < end && !(bytes[from - 1] == ' ' && isDigit(from))) {
            from++;
        }
        return Math.min(from, end);
    }

    /** The heap's use after a collection, from {@code 68M->27M(80M)}, or {@link #NONE}. */
    long heapAfter() {
        at = start;
        return bytesAfter("->");
    }

    /** Whether the number at the cursor has a fraction. */
    boolean hasFraction() {
        skipSpaces();
        int from = at;
        while (isDigit(from)) {
            from++;
        }
        return isSeparator(from);
    }

    /** The decimal number at the cursor, times a million: milliseconds become nanoseconds. */
    long millionths() {
        long value = integer() * 1_000_000;
        if (isSeparator(at)) {
            at++;
            for (long unit = 100_000; isDigit(at); unit /= 10) {
                value += (bytes[at++] - '0') * unit;
            }
        }
        return value;
    }

    long integer() {
        skipSpaces();
        byte[] source = bytes;
        long value = 0;
        int from = at;
        for (int to = end, digit; from < to && (digit = source[from] - '0') >= 0 && digit <= 9; from++) {
            value = value * 10 + digit;
        }
        at = from;
        return value;
    }

    long size() {
        long value = integer();
        return skip("K") ? value << 10 : skip("M") ? value << 20 : skip("G") ? value << 30 : value;
    }

    /** The text up to an index, without the colon and the unit that follow the name of a phase. */
    String name(int to, Names names) {
        int last = to;
        while (last > start && (bytes[last - 1] == ' ' || bytes[last - 1] == ':')) {
            last--;
        }
        return names.of(bytes, start, last - 5 > start && matches(last - 5, " (ms)") ? last - 5 : last);
    }

    int length() {
        return end - start;
    }

    /** Whether the text is the same as the first {@link #length} bytes of a copy. */
    boolean repeats(byte[] copy) {
        return length() <= copy.length && Arrays.equals(bytes, start, end, copy, 0, length());
    }

    /** Copies as much of the text as fits. */
    void copyTo(byte[] copy) {
        System.arraycopy(bytes, start, copy, 0, Math.min(length(), copy.length));
    }

    String text() {
        return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    }

    private int wordStart(int before) {
        int from = before;
        while (from > start && bytes[from - 1] != ' ') {
            from--;
        }
        return from;
    }

    private int skipSpaces() {
        int from = at;
        int to = from;
        while (to < end && bytes[to] == ' ') {
            to++;
        }
        at = to;
        return to - from;
    }

    private boolean isDigit(int index) {
        return index < end && bytes[index] >= '0' && bytes[index] <= '9';
    }

    private boolean isSeparator(int index) {
        return isDigit(index + 1) && (bytes[index] == '.' || bytes[index] == ',');
    }

    private boolean matches(int from, String text) {
        int length = text.length();
        if (from + length > end) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (bytes[from + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
