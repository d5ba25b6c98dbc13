package dev.barrierscope.export;

import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.options.Listen;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;

/** Serves /metrics, /profile.json and the live page. Open it on one of the agent's daemon threads. */
public final class HttpEndpoint {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String url;
    private final Responder responder;

    private HttpEndpoint(String url, Responder responder) {
        this.url = url;
        this.responder = responder;
    }

    /** @throws IOException with a message for the user */
    public static HttpEndpoint open(Listen listen, SnapshotSource source) throws IOException {
        return open(listen, source, PATIENCE);
    }

    /** @param patience how long a client may take to send its request, or pause in reading the answer */
    static HttpEndpoint open(Listen listen, SnapshotSource source, Duration patience) throws IOException {
        String host = listen.host();
        String authority = (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":";
        try {
            InetSocketAddress address = new InetSocketAddress(host, listen.port());
            if (address.isUnresolved()) {
                throw new IOException("unknown host");
            }
            Listener listener = listen(address, listen.chosen(), patience);
            Resources resources =
                    new Resources(source, host, address.getAddress().isLoopbackAddress());
            return new HttpEndpoint(
                    "http://" + authority + listener.port() + "/", Responder.start(listener, resources));
        } catch (IOException | SecurityException e) {
            throw new IOException(
                    "cannot listen on " + authority + listen.port() + " (" + e.getMessage()
                            + "), so nothing is served; choose another address, or listen=0 for a free port",
                    e);
        }
    }

    private static Listener listen(InetSocketAddress address, boolean chosen, Duration patience) throws IOException {
        try {
            return new Listener(address, patience);
        } catch (BindException e) {
            if (chosen) {
                throw e;
            }
            return new Listener(new InetSocketAddress(address.getAddress(), 0), patience);
        }
    }

    /** Such as {@code http://127.0.0.1:29404/}. */
    public String url() {
        return url;
    }

    /** Releases the port and ends the threads, promptly. */
    public void close() {
        responder.close();
    }
}
