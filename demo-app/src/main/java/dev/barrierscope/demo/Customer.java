package dev.barrierscope.demo;

import org.jspecify.annotations.Nullable;

/** Lives for ever and keeps the last few orders, which therefore survive some collections and then die. */
final class Customer {
    private final @Nullable Order[] history = new Order[4];
    private @Nullable Order latest;
    private int next;

    synchronized void remember(Order order) {
        history[next] = latest;
        next = (next + 1) % history.length;
        latest = order;
    }
}
