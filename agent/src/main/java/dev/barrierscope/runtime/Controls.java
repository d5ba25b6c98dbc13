package dev.barrierscope.runtime;

import org.jspecify.annotations.Nullable;

/**
 * What the agent sets for each measurement. Like {@link Layout} and {@link Listener}, the build moves it to {@code
 * jdk.internal.misc}, which the agent can reach and the application cannot.
 */
public final class Controls {
    /** Null while no measurement runs; frames that still have probes may outlive one. */
    public static volatile @Nullable Listener listener;

    /** Threads of this group are never counted. */
    public static volatile @Nullable ThreadGroup agentGroup;

    private Controls() {}
}
