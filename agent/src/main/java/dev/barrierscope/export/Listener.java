package dev.barrierscope.export;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.microhttp.EventLoop;
import org.microhttp.OptionsBuilder;

/** One run of microhttp on a port, with its two threads. */
final class Listener implements Thread.UncaughtExceptionHandler {
    private static final int MOST_REQUEST_BYTES = 8 * 1024;

    private final Duration patience;
    private final InetSocketAddress address;
    private final Connections connections;
    private final EventLoop loop;
    private final List<Thread> threads = new ArrayList<>();

    Listener(InetSocketAddress wanted, Duration patience) throws IOException {
        if (wanted.getPort() != 0) {
            // microhttp leaks its selectors when it cannot bind.
            try (ServerSocketChannel trial = ServerSocketChannel.open()) {
                trial.bind(wanted);
            }
        }
        this.patience = patience;
        connections = new Connections(patience);
        loop = new EventLoop(
                OptionsBuilder.newBuilder()
                        .withHost(wanted.getAddress().getHostAddress())
                        .withPort(wanted.getPort())
                        .withConcurrency(1)
                        .withAcceptLength(Connections.MOST)
                        .withMaxRequestSize(MOST_REQUEST_BYTES)
                        .withReadBufferSize(2 * MOST_REQUEST_BYTES)
                        .withRequestTimeout(patience)
                        .withResolution(Duration.ofSeconds(1))
                        .build(),
                connections,
                connections);
        address = new InetSocketAddress(wanted.getAddress(), loop.getPort());
        start();
    }

    int port() {
        return address.getPort();
    }

    Connections connections() {
        return connections;
    }

    /** False once a thread has ended, as one does when the application runs out of heap or file descriptors. */
    boolean isRunning() {
        return !threads.isEmpty() && threads.stream().allMatch(Thread::isAlive);
    }

    /** Drops every connection, and listens on the same port again. */
    Listener reopen() throws IOException, InterruptedException {
        close();
        return new Listener(address, patience);
    }

    void close() throws InterruptedException {
        loop.stop();
        for (Thread thread : threads) {
            thread.interrupt();
            thread.join();
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        loop.stop();
    }

    /** microhttp does not hand out its threads, so they are found by name, and renamed before the next search. */
    private void start() {
        synchronized (Listener.class) {
            loop.start();
            Thread[] group = new Thread[2 * Thread.activeCount() + 16];
            for (int i = 0, count = Thread.enumerate(group); i < count; i++) {
                Thread thread = group[i];
                boolean accepts = thread.getName().equals("event-loop");
                if (accepts || thread.getName().equals("connection-event-loop")) {
                    thread.setName(accepts ? "barrierscope-http-accept" : "barrierscope-http-io");
                    thread.setUncaughtExceptionHandler(this);
                    threads.add(thread);
                }
            }
        }
    }
}
