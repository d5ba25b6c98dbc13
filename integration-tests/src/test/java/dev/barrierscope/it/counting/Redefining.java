package dev.barrierscope.it.counting;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;

/** Another agent, which makes a constructor allocate after a site has found it plain. */
public final class Redefining {
    static volatile Object kept;

    private static Instrumentation instrumentation;

    private Redefining() {}

    static final class Before {
        Object part;
    }

    static final class Behind {
        Object part = new Object();
    }

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    static void run() throws Exception {
        allocate(1);
        try (InputStream in = Redefining.class.getResourceAsStream("Redefining$Behind.class")) {
            String renamed = new String(in.readAllBytes(), ISO_8859_1).replace("Behind", "Before");
            instrumentation.redefineClasses(new ClassDefinition(Before.class, renamed.getBytes(ISO_8859_1)));
        }
        allocate(3_000_000);
    }

    private static void allocate(int times) {
        for (int i = 0; i < times; i++) {
            kept = new Before(); // @ redefined
            kept = new byte[i % 32];
        }
    }
}
