package dev.barrierscope.benchmarks;

import java.util.List;
import java.util.Locale;

/** The collectors that the suite can select, each in its JDK's default mode. */
enum Collector {
    SERIAL("Serial"),
    PARALLEL("Parallel"),
    G1("G1"),
    ZGC("Z"),
    SHENANDOAH("Shenandoah"),
    EPSILON("Epsilon");

    private final String inFlag;

    Collector(String inFlag) {
        this.inFlag = inFlag;
    }

    List<String> flags() {
        return List.of("-XX:+UnlockExperimentalVMOptions", "-XX:+Use" + inFlag + "GC");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
