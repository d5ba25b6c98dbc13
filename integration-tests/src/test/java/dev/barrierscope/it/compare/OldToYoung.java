package dev.barrierscope.it.compare;

/** Stores young objects into an old array, and as many into young objects, where no collector minds. */
public final class OldToYoung {
    static final int STORES = 3_000_000;
    private static final Object[] OLD = new Object[1 << 20];

    private Object next;

    public static void main(String[] args) {
        System.gc();
        for (int i = 0; i < STORES; i++) {
            guilty((i * 7919) & (OLD.length - 1), innocent());
        }
    }

    private static Object innocent() {
        OldToYoung young = new OldToYoung();
        young.next = young;
        return young.next;
    }

    private static void guilty(int index, Object young) {
        OLD[index] = young;
    }
}
