package dev.barrierscope.it.counting;

import java.io.IOException;

/** Waits for a byte on stdin. */
final class Idle {
    private Idle() {}

    public static void main(String[] args) throws IOException {
        System.out.println("waiting");
        System.out.println(System.in.read());
    }
}
