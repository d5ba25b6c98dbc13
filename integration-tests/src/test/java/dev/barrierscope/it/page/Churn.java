package dev.barrierscope.it.page;

import java.io.IOException;

/** Stores 500,000 new arrays into an old one; with an argument, again for each line on stdin. */
public final class Churn {
    private static final Object[] TABLE = new Object[20_000];

    private Churn() {}

    public static void main(String[] args) throws IOException {
        System.gc();
        round();
        for (int next = 0; args.length > 0 && next >= 0; next = System.in.read()) {
            if (next == '\n') {
                round();
            }
        }
    }

    private static void round() {
        for (int i = 0; i < 500_000; i++) {
            byte[] fresh = new byte[64];
            TABLE[i % TABLE.length] = fresh;
        }
        System.out.println("done");
    }
}
