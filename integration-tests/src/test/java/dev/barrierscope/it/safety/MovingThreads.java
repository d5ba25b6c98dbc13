package dev.barrierscope.it.safety;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Virtual threads that give way inside the agent's slow path, as they would at a contended monitor. That is too rare to
 * wait for, so this stands in for the agent's listener.
 */
public final class MovingThreads {
    static final int THREADS = 200;
    static final int STORES = 5_000;

    Object item;

    private MovingThreads() {}

    @SuppressWarnings("ThreadPriorityCheck") // The point of it.
    public static void main(String[] args) throws Exception {
        AtomicInteger yields = new AtomicInteger();
        Field listener = Class.forName("jdk.internal.misc.BarrierscopeControls").getField("listener");
        listener.set(null, Proxy.newProxyInstance(null, new Class<?>[] {listener.getType()}, (proxy, method, given) -> {
            yields.incrementAndGet();
            Thread.yield();
            return method.getReturnType() == boolean.class ? Boolean.FALSE : null;
        }));
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        for (int i = 0; i < THREADS; i++) {
            threads.execute(new MovingThreads()::store);
        }
        ((AutoCloseable) threads).close();
        System.out.println("yields " + yields);
    }

    private void store() {
        for (int i = 0; i < STORES; i++) {
            item = this;
        }
    }
}
