package dev.barrierscope.report;

import java.util.ArrayList;
import java.util.List;

/** Lines for a terminal: wrapped, and free of characters that would break or restyle them. */
final class Lines {
    static final int WIDTH = 120;
    private static final String INDENT = "    ";

    private final List<String> lines = new ArrayList<>();

    /** Adds a sentence, wrapped at spaces. */
    void add(String text) {
        String rest = printable(text);
        while (rest.length() > WIDTH) {
            int space = rest.lastIndexOf(' ', WIDTH);
            int end = space > INDENT.length() ? space : WIDTH;
            lines.add(rest.substring(0, end));
            rest = INDENT + rest.substring(end).stripLeading();
        }
        lines.add(rest);
    }

    /** Adds a heading and its items, wrapped between items; nothing if there are none. */
    void add(String heading, List<String> items) {
        if (items.isEmpty()) {
            return;
        }
        String line = heading + ": " + items.get(0);
        for (String item : items.subList(1, items.size())) {
            if (line.length() + item.length() + ", ,".length() > WIDTH) {
                add(line + ",");
                line = INDENT + item;
            } else {
                line += ", " + item;
            }
        }
        add(line);
    }

    List<String> list() {
        return lines;
    }

    static boolean continues(String line) {
        return line.startsWith(INDENT);
    }

    static String printable(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isISOControl(chars[i]) || chars[i] == '\u2028' || chars[i] == '\u2029') {
                chars[i] = '?';
            }
        }
        return new String(chars);
    }
}
