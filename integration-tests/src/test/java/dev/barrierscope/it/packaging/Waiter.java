package dev.barrierscope.it.packaging;

import java.io.IOException;

/** Makes some garbage; with an argument, it then waits for a line on stdin. */
public final class Waiter {
    static Object last;

    private Waiter() {}

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < 100_000; i++) {
            last = new long[8];
        }
        System.out.println("ready");
        if (args.length > 0) {
            System.in.read();
        }
    }
}
