package dev.barrierscope.it.safety;

import java.io.IOException;

/** What the programs share: waiting for the test, and weighing the heap. */
final class Steps {
    private Steps() {}

    /** Prints a line, and waits for one. */
    static void pause(String line) throws IOException {
        System.out.println(line);
        for (int read = 0; read != '\n' && read != -1; ) {
            read = System.in.read();
        }
    }

    /** The least of a few readings, as another thread may be allocating. */
    static long liveHeap() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            System.gc();
            least = Math.min(
                    least,
                    Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
        return least;
    }
}
