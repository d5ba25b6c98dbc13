package dev.barrierscope.model;

import java.util.Locale;

/** HotSpot's garbage collectors. */
public enum Collector {
    SERIAL("Serial", "UseSerialGC"),
    PARALLEL("Parallel", "UseParallelGC"),
    G1("G1", "UseG1GC"),
    ZGC("ZGC", "UseZGC"),
    SHENANDOAH("Shenandoah", "UseShenandoahGC"),
    EPSILON("Epsilon", "UseEpsilonGC"),
    /** Not HotSpot, or none of the above. */
    UNKNOWN("unknown collector", "");

    private final String title;
    private final String flag;

    Collector(String title, String flag) {
        this.title = title;
        this.flag = flag;
    }

    /** The name in prose. */
    public String title() {
        return title;
    }

    /** The {@code -XX:+} flag that selects it. */
    public String flag() {
        return flag;
    }

    /** The name in files, labels and options. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
