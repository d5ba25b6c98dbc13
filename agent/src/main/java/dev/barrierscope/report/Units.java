package dev.barrierscope.report;

/** Figures with their units, to three significant digits. It avoids {@code String.format}, which is slow to start. */
final class Units {
    private static final String[] COUNTS = {"", "k", "M", "G", "T", "P", "E"};
    private static final String[] BYTES = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    private static final String[] TIMES = {" ns", " us", " ms", " s"};

    private Units() {}

    /** Exact while that is short. */
    static String count(long count) {
        return count < 10_000 ? Long.toString(count) : scaled((double) count, 1000, COUNTS);
    }

    /** Such as "1 pause" or "12.5k pauses". */
    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String bytes(long bytes) {
        return bytes < 1024 ? bytes + " B" : scaled((double) bytes, 1024, BYTES);
    }

    static String time(double seconds) {
        return seconds == 0 ? "0 s" : scaled(seconds * 1e9, 1000, TIMES);
    }

    static String percent(double share) {
        return share > 0 && share < 0.001
                ? "<0.1%"
                : decimals(share * 100, share == 0 || share >= 0.9995 ? 0 : 1) + "%";
    }

    static String number(double value) {
        return decimals(value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2);
    }

    private static String scaled(double amount, int step, String[] units) {
        double value = amount;
        int unit = 0;
        while (value >= step - 0.5 && unit < units.length - 1) {
            value /= step;
            unit++;
        }
        return number(value) + units[unit];
    }

    private static String decimals(double value, int places) {
        long scale = places == 0 ? 1 : places == 1 ? 10 : 100;
        long rounded = Math.round(value * scale);
        return rounded / scale
                + (places == 0
                        ? ""
                        : "." + Long.toString(scale + rounded % scale).substring(1));
    }
}
