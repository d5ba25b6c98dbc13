package dev.barrierscope.it.safety;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Grows the heap and has it given back, again and again, while short-lived threads load and store. Argument: rounds. */
public final class ShrinkingHeap {
    static final int THREADS = 24;
    static final int STORES = 20_000;

    Object next;

    private ShrinkingHeap() {}

    public static void main(String[] args) throws Exception {
        int shrunk = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            Object[][] ballast = new Object[48][];
            for (int i = 0; i < ballast.length; i++) {
                ballast[i] = new Object[i % 8 == 0 ? 600_000 : 100_000];
            }
            long grown = Runtime.getRuntime().totalMemory();
            List<Thread> threads = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                Object[] cells = ballast[i];
                threads.add(new Thread(() -> churn(cells)));
                threads.get(i).start();
                if (i % 8 == 7) {
                    Arrays.fill(ballast, i + 1 < THREADS ? THREADS : 0, ballast.length, null);
                    System.gc();
                }
            }
            for (Thread thread : threads) {
                thread.join();
            }
            threads.clear();
            System.gc();
            // ZGC and Shenandoah give memory back from a thread of their own.
            for (int wait = 0; wait < 100 && shrunk == 0 && Runtime.getRuntime().totalMemory() >= grown; wait++) {
                Thread.sleep(50);
                System.gc();
            }
            shrunk += Runtime.getRuntime().totalMemory() < grown ? 1 : 0;
        }
        System.out.println("shrunk " + shrunk);
    }

    private static void churn(Object[] cells) {
        AtomicReferenceArray<Object> handles = new AtomicReferenceArray<>(100);
        for (int i = 0; i < STORES; i++) {
            ShrinkingHeap node = new ShrinkingHeap();
            int at = i * 7919 % cells.length;
            node.next = handles.getAndSet(i % 100, cells[at]);
            cells[at] = node;
        }
    }
}
