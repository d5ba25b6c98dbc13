package dev.barrierscope.it.safety;

import java.util.ArrayList;
import java.util.List;

/** Runs code with hostile names, and handles a secret as data. */
public final class OddNames {
    /** No class or method can have a slash in its name, so only the thread's has the end of a script. */
    static final String METHOD = "say \"hi\" \\ 'x'\n\r\t\u001b\u2028 &amp {é世\uD83D\uDE00} %s $1";

    static final String CLASS = "gen.<script>" + METHOD;

    private OddNames() {}

    public static void main(String[] args) throws Exception {
        List<String> data = new ArrayList<>(List.of(args[0], System.getProperty("password"), System.getenv("TOKEN")));
        Thread thread = new Thread(
                () -> {
                    try {
                        new Generator().runStore(CLASS, METHOD);
                    } catch (ReflectiveOperationException e) {
                        throw new IllegalStateException(e);
                    }
                },
                "</script>" + METHOD);
        thread.start();
        thread.join();
        Steps.pause("secrets " + data.size());
    }
}
