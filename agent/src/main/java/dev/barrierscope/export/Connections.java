package dev.barrierscope.export;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.microhttp.Handler;
import org.microhttp.LogEntry;
import org.microhttp.Logger;
import org.microhttp.Request;
import org.microhttp.Response;

/**
 * Keeps account of what clients hold. microhttp limits neither their number nor the time that they take to read, and it
 * copies each answer into the application's heap. Its log is the only view of its connections.
 */
final class Connections implements Logger, Handler {
    static final int MOST = 256;

    /** A client that keeps reading, however slowly, has this many times the patience for the whole answer. */
    private static final int SLOW_READER_FACTOR = 6;

    /** A request that awaits its answer. */
    record Call(String connection, Request request, Consumer<Response> reply) {}

    private static final class Connection {
        int unsentBytes;
        long answeredAt;
        long lastWriteAt;
    }

    private final long patienceNanos;
    private final Map<String, Connection> open = new HashMap<>();
    private final List<Call> arrived = new ArrayList<>();
    private String lastRead = "";
    private boolean changed;

    Connections(Duration patience) {
        patienceNanos = patience.toNanos();
    }

    /** Waits until a request arrives, a connection closes or a second has passed, and returns the new requests. */
    synchronized List<Call> awaitCalls() throws InterruptedException {
        long deadline = System.nanoTime() + 1_000_000_000;
        for (long millis = 1_000; !changed && millis > 0; millis = (deadline - System.nanoTime()) / 1_000_000) {
            wait(millis);
        }
        changed = false;
        List<Call> calls = List.copyOf(arrived);
        arrived.clear();
        return calls;
    }

    synchronized void wake() {
        changed = true;
        notifyAll();
    }

    synchronized void answer(Call call, Response response) {
        Connection connection = open.get(call.connection());
        if (connection != null) {
            connection.unsentBytes = response.body().length;
            connection.answeredAt = System.nanoTime();
            connection.lastWriteAt = connection.answeredAt;
            call.reply().accept(response);
        }
    }

    synchronized long unsentBytes() {
        return open.values().stream().mapToLong(c -> c.unsentBytes).sum();
    }

    /** How much of its time the slowest reader has used: at 1 it is overdue. */
    synchronized double lateness() {
        long now = System.nanoTime();
        return open.values().stream()
                .filter(c -> c.unsentBytes > 0)
                .mapToDouble(c -> (double) Math.max(now - c.lastWriteAt, (now - c.answeredAt) / SLOW_READER_FACTOR))
                .map(nanos -> nanos / patienceNanos)
                .max()
                .orElse(0);
    }

    @Override
    public synchronized void handle(Request request, Consumer<Response> reply) {
        arrived.add(new Call(lastRead, request, reply));
        wake();
    }

    @Override
    public boolean enabled() {
        return true;
    }

    @Override
    public synchronized void log(LogEntry... entries) {
        String id = value(entries, "id");
        switch (value(entries, "event")) {
            case "accept" -> {
                if (open.size() >= MOST) {
                    hangUp();
                }
                open.put(id, new Connection());
            }
            case "read_request" -> lastRead = id;
            case "write" -> {
                Connection connection = open.get(id);
                if (connection != null) {
                    connection.lastWriteAt = System.nanoTime();
                }
            }
            // One request a connection: a malformed second one, sent ahead, would end microhttp's thread.
            case "write_response" -> {
                forget(id);
                hangUp();
            }
            case "read_close", "request_timeout", "exceed_request_max_close" -> forget(id);
            default -> {}
        }
    }

    @Override
    public synchronized void log(Exception failure, LogEntry... entries) {
        forget(value(entries, "id"));
    }

    private void forget(String id) {
        if (open.remove(id) != null) {
            wake();
        }
    }

    private static String value(LogEntry[] entries, String key) {
        for (LogEntry entry : entries) {
            if (entry.key().equals(key)) {
                return entry.value();
            }
        }
        return "";
    }

    /** microhttp closes the connection on which an IOException arises, and offers no other way to close one. */
    @SuppressWarnings("unchecked") // the cast lets a checked exception through the Logger interface
    private static <T extends Exception> void hangUp() throws T {
        throw (T) new IOException("closed by the server");
    }
}
