package dev.barrierscope.model;

/** A running measurement, as exporters see it. Call it on the agent's own threads, whose work is never counted. */
public interface SnapshotSource {
    /** The most sites that {@link #live} lists. */
    int LIVE_SITES = 25;

    /** Either method may refuse for now. The message is for the user. */
    final class NoRoom extends RuntimeException {
        private static final long serialVersionUID = 1;

        public NoRoom(String message) {
            super(message, null, false, false);
        }
    }

    /**
     * What a scrape needs, quickly: figures since the agent started, which never fall, and the sites that were hottest
     * of late. It leaves out stacks, timelines and the list of skipped methods.
     */
    Snapshot live();

    /** Everything about the measured window, which starts after {@code delay}. */
    Snapshot whole();
}
