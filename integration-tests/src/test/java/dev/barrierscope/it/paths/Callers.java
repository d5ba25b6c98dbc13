package dev.barrierscope.it.paths;

/** Allocates at one site for two callers, one after the other; the second takes three times as much. */
final class Callers {
    static volatile Object kept;

    private Callers() {}

    public static void main(String[] args) {
        light();
        heavy();
    }

    private static void light() {
        allocate(1_000_000);
    }

    private static void heavy() {
        allocate(3_000_000);
    }

    private static void allocate(int times) {
        for (int i = 0; i < times; i++) {
            kept = new byte[48];
        }
    }
}
