package dev.barrierscope.benchmarks.tests;

import java.lang.ref.Reference;
import java.util.concurrent.CompletableFuture;

/** A sleeping thread with one object in each of its many frames. */
final class DeepStack {
    private static final long BYTES_A_FRAME = 256;

    private final CompletableFuture<Boolean> atBottom = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    /** Returns once the stack is built. With {@code locked}, each frame holds its object's inflated monitor. */
    DeepStack(int frames, boolean locked) {
        Thread thread =
                new Thread(null, () -> descend(frames, locked), "deep-stack", (1 << 20) + frames * BYTES_A_FRAME);
        thread.setUncaughtExceptionHandler((t, failure) -> atBottom.completeExceptionally(failure));
        thread.setDaemon(true);
        thread.start();
        atBottom.join();
    }

    void release() {
        released.complete(true);
    }

    private void descend(int frames, boolean locked) {
        Object root = new Object();
        try {
            if (frames <= 0) {
                atBottom.complete(true);
                released.join();
            } else if (locked) {
                // The JVM deflates a monitor that nobody holds.
                synchronized (root) {
                    inflate(root);
                    descend(frames - 1, true);
                }
            } else {
                descend(frames - 1, false);
            }
        } finally {
            Reference.reachabilityFence(root);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Waiting inflates the monitor, and the interrupt ends the wait at once.
    private static void inflate(Object held) {
        Thread.currentThread().interrupt();
        try {
            held.wait();
        } catch (InterruptedException expected) {
            // The monitor is inflated now.
        }
    }
}
