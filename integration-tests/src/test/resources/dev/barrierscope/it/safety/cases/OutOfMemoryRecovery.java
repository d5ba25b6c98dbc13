// Guards: the program can fill the heap, run new code while it is full, and carry on; no handler hears of another thread's trouble.
// flags: -Xmx48m -XX:+UseSerialGC
public class OutOfMemoryRecovery {
    static Object[] chain;
    static Object shared;

    static void fill(int length) {
        try {
            while (true) {
                Object[] link = new Object[length];
                link[0] = chain;
                chain = link;
            }
        } catch (OutOfMemoryError full) {
            if (length > 1) fill(length / 16);
        }
    }

    static void firstUsedWhenFull() {
        for (int i = 0; i < 5_000; i++) shared = chain[0];
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> Runtime.getRuntime().halt(9));
        Thread.sleep(System.nanoTime() & 1); // Links these calls while there is room.
        Thread.onSpinWait();
        fill(65_536);
        firstUsedWhenFull();
        try {
            Thread.sleep(1_200); // Long enough for work that is done once a second.
        } catch (OutOfMemoryError sleepingAllocates) {
            for (long start = System.nanoTime(); System.nanoTime() - start < 1_200_000_000L; ) Thread.onSpinWait();
        }
        shared = chain = null;
        try {
            shared = new long[Integer.MAX_VALUE];
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
        System.out.println("recovered " + new StringBuilder("fully"));
    }
}
