package dev.barrierscope.export;

import dev.barrierscope.model.SnapshotSource;
import dev.barrierscope.options.Listen;
import java.io.IOException;

/** Serves /metrics, /profile.json and the live page. Open it on one of the agent's daemon threads. */
public final class HttpEndpoint {
    private HttpEndpoint() {}

    /** @throws IOException with a message for the user */
    public static HttpEndpoint open(Listen listen, SnapshotSource source) throws IOException {
        return new HttpEndpoint();
    }

    /** Such as {@code http://127.0.0.1:29404/}. */
    public String url() {
        return "";
    }

    /** Releases the port and ends the threads, promptly. */
    public void close() {}
}
