package dev.barrierscope.it.safety;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;

/** Each thread stores {@link #STORES} times. Arguments: {@code live}, {@code short} or {@code virtual}, and how many. */
public final class ManyThreads implements Runnable {
    static final int STORES = 100;

    Object item;

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // Moves a virtual thread between carriers.
    public void run() {
        for (int i = 0; i < STORES; i++) {
            item = this;
            if (i == STORES / 2) {
                Thread.yield();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[1]);
        switch (args[0]) {
            case "live" -> platform(count);
            case "short" -> {
                for (int i = 0; i < count; i += 10) {
                    platform(10);
                }
            }
            default -> virtual(count);
        }
        Steps.pause("done");
    }

    /** None ends before all have begun. */
    private static void platform(int count) throws InterruptedException {
        Phaser together = new Phaser(count);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            threads.add(new Thread(() -> {
                new ManyThreads().run();
                together.arriveAndAwaitAdvance();
            }));
            threads.get(i).start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static void virtual(int count) throws Exception {
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        for (int i = 0; i < count; i++) {
            threads.execute(new ManyThreads());
        }
        ((AutoCloseable) threads).close();
    }
}
