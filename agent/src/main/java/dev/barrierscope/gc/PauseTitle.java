package dev.barrierscope.gc;

import dev.barrierscope.model.Collector;
import org.jspecify.annotations.Nullable;

/** The name of a pause, which has few values and so can be a label, and its cause. */
record PauseTitle(String name, @Nullable String cause) {

    /** Splits a title such as {@code Pause Young (Normal) (G1 Evacuation Pause) (Evacuation Failure)}. */
    static PauseTitle of(String title, Collector collector) {
        if (collector == Collector.ZGC || collector == Collector.SHENANDOAH) {
            return new PauseTitle(withoutDetails(title), null);
        }
        int open = title.indexOf(" (");
        if (open >= 0 && collector == Collector.G1 && title.startsWith("Pause Young")) {
            open = title.indexOf(" (", open + 1);
        }
        return open < 0 || !title.endsWith(")")
                ? new PauseTitle(title, null)
                : new PauseTitle(
                        title.substring(0, open),
                        title.substring(open + 2, title.length() - 1).replace(") (", ", "));
    }

    /** The name of a pause or concurrent phase, without the additions that vary from one cycle to the next. */
    static String withoutDetails(String title) {
        return title.replace(" (unload classes)", "").replace(" (Major)", "");
    }

    /** The cause in {@code Major Collection (Warmup)}, or null. */
    static @Nullable String zgcCause(String line) {
        int open = line.indexOf('(');
        return open < 0 || !line.endsWith(")") ? null : line.substring(open + 1, line.length() - 1);
    }

    /** The words in {@code Trigger: Free (6912K) is below minimum threshold (8191K)}, up to a comma or bare number. */
    static String shenandoahCause(String line) {
        StringBuilder cause = new StringBuilder();
        for (int at = line.indexOf(": ") + 2; at < line.length(); at++) {
            char next = line.charAt(at);
            if (line.startsWith(" (", at)) {
                at = line.indexOf(')', at);
                if (at < 0) {
                    break;
                }
            } else if (Character.isDigit(next) || next == ',' || next == ':') {
                break;
            } else {
                cause.append(next);
            }
        }
        return cause.toString().strip();
    }
}
