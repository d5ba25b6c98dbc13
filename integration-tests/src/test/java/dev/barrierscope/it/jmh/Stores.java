package dev.barrierscope.it.jmh;

/** Makes a known number of reference stores. */
public final class Stores {
    static final int COUNT = 1_000_000;

    static Object field;

    private Stores() {}

    public static void main(String[] args) {
        for (int i = 0; i < COUNT; i++) {
            field = args;
        }
    }
}
