package dev.barrierscope.agent;

import dev.barrierscope.model.Messages;
import dev.barrierscope.options.Options;
import org.jspecify.annotations.Nullable;

/** Decides when the outputs are opened: at once, unless {@code main} is about to choose {@link NetworkSettings}. */
final class Opening {
    private static final long PATIENCE_NANOS = 3_000_000_000L;
    private static final long POLL_NANOS = 50_000_000L;

    private final Options options;
    private final Outputs outputs;
    private final Messages messages;

    private @Nullable NetworkSettings awaited;
    private @Nullable NetworkSettings usedUp;

    Opening(Options options, Outputs outputs, Messages messages) {
        this.options = options;
        this.outputs = outputs;
        this.messages = messages;
    }

    void begin(boolean beforeMain) {
        // With strict, a busy port has to be known before main.
        if (beforeMain && !options.strict() && opensChannels()) {
            awaited = new NetworkSettings().mentionedByMainClass();
            advance(0);
        } else {
            open();
        }
    }

    /** How long {@link #advance} can wait. */
    long longestSleepNanos() {
        return awaited == null ? Long.MAX_VALUE : POLL_NANOS;
    }

    /** Opens the outputs if they have waited long enough, and reports the settings that have come too late. */
    void advance(long nanosSinceBegin) {
        if (awaited != null && (awaited.areAllSet() || nanosSinceBegin >= PATIENCE_NANOS)) {
            open();
        } else if (usedUp != null) {
            usedUp.reportThoseSetSince(messages);
        }
    }

    /** Starts no thread for a port that nobody will use: whoever ends the JVM may hold the locks that this takes. */
    void beforeResults() {
        if (awaited != null) {
            outputs.openFolder();
        } else {
            advance(0);
        }
    }

    private void open() {
        awaited = null;
        usedUp = opensChannels() ? new NetworkSettings() : null;
        outputs.open();
    }

    private boolean opensChannels() {
        return options.listen() != null || options.out() != null;
    }
}
