package dev.barrierscope.export;

import dev.barrierscope.export.Connections.Call;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.microhttp.Response;

/**
 * The one thread that works out answers, so that clients take at most one processor however many they are. Requests
 * that wait together share one snapshot, and large answers go out in turn.
 */
final class Responder implements Runnable {
    /** An answer up to this size never waits for others. */
    private static final int SMALL_BYTES = 256 * 1024;

    /** A larger one waits while more than this is unsent. */
    private static final int UNSENT_BYTES = 4 * 1024 * 1024;

    private record Ready(Call call, Response response) {}

    private final Resources resources;
    private final Thread thread = new Thread(this, "barrierscope-http");
    private final List<Call> profileCalls = new ArrayList<>();
    private final List<Ready> ready = new ArrayList<>();
    private volatile Listener listener;
    private volatile boolean closed;

    private Responder(Listener listener, Resources resources) {
        this.listener = listener;
        this.resources = resources;
    }

    static Responder start(Listener listener, Resources resources) {
        Responder responder = new Responder(listener, resources);
        responder.thread.setDaemon(true);
        responder.thread.start();
        return responder;
    }

    void close() {
        try {
            synchronized (this) {
                closed = true;
                listener.close();
            }
            // Not interrupted: that would close any channel that the snapshot in hand is reading.
            listener.connections().wake();
            thread.join(100);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        boolean failed = false;
        while (!closed) {
            try {
                List<Call> calls = listener.connections().awaitCalls();
                if (closed) {
                    return;
                }
                if (failed || !listener.isRunning() || listener.connections().lateness() >= 1) {
                    reopen();
                    failed = false;
                } else {
                    serve(calls);
                }
            } catch (IOException | OutOfMemoryError e) {
                // The application may have heap and file descriptors to spare again in a second.
                failed = true;
            } catch (InterruptedException e) {
                // Some applications interrupt every thread; only close() ends this one.
            }
        }
    }

    private void serve(List<Call> calls) {
        Connections connections = listener.connections();
        List<Call> due = new ArrayList<>();
        for (Call call : calls) {
            (Resources.isProfile(call.request()) ? profileCalls : due).add(call);
        }
        prepare(due);
        send(connections);
        // A new profile is made only when the last has been handed out, so the heap never holds a pile of them.
        if (ready.isEmpty() && connections.unsentBytes() <= UNSENT_BYTES) {
            prepare(profileCalls);
            send(connections);
        }
        if (connections.lateness() >= 0.5) {
            Response busy = Resources.busy();
            ready.forEach(waiting -> connections.answer(waiting.call(), busy));
            profileCalls.forEach(call -> connections.answer(call, busy));
            dropWaiting();
        }
    }

    private void prepare(List<Call> calls) {
        Map<Resources.Wish, Response> shared = new HashMap<>();
        for (Call call : calls) {
            ready.add(new Ready(call, shared.computeIfAbsent(resources.wish(call.request()), resources::answer)));
        }
        calls.clear();
    }

    private void send(Connections connections) {
        for (Iterator<Ready> each = ready.iterator(); each.hasNext(); ) {
            Ready next = each.next();
            if (next.response().body().length <= SMALL_BYTES || connections.unsentBytes() <= UNSENT_BYTES) {
                connections.answer(next.call(), next.response());
                each.remove();
            }
        }
    }

    /** The only way to make microhttp let go of a client that has stopped reading. */
    private synchronized void reopen() throws IOException, InterruptedException {
        dropWaiting();
        if (!closed) {
            listener = listener.reopen();
        }
    }

    private void dropWaiting() {
        ready.clear();
        profileCalls.clear();
    }
}
