package dev.barrierscope.it.support;

import java.util.List;
import java.util.regex.Pattern;

/** Sees from the compilers' log how often compiled code gave up on what a probe had assumed. */
public final class Traps {
    private static final Pattern SPRUNG = Pattern.compile("<uncommon_trap thread=.*\\R<jvms [^>]*BarrierscopeTrap");
    private static final String INLINED = "Counters (count|add)|Solo at|Lanes (current|carrier\\w*)"
            + "|(Allocations|Queues) (before\\w*|after\\w*|indexes|timedIndexes)";
    private static final Pattern BLAMED =
            Pattern.compile("<uncommon_trap thread=.*'unstable_if'.*\\R<jvms [^>]*Barrierscope(" + INLINED + ") ");

    private Traps() {}

    /** The program waits for its compiled code, all of which is C2's. */
    public static Jvm logged(Jvm jvm) {
        return jvm.flags(
                "-XX:-TieredCompilation",
                "-Xbatch",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=compilers.xml");
    }

    public static long sprung(Child child) {
        return SPRUNG.matcher(child.text("compilers.xml")).results().count();
    }

    /** The inlined probes in which C2 had left out a branch that was then taken. */
    public static List<String> blamed(Child child) {
        return BLAMED.matcher(child.text("compilers.xml"))
                .results()
                .map(trap -> trap.group(1))
                .toList();
    }
}
