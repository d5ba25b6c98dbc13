package dev.barrierscope.agent;

import dev.barrierscope.model.Messages;
import java.util.ArrayList;
import java.util.List;

/**
 * System properties that the JDK reads once, when a socket or a file channel is first opened. Some programs set them in
 * {@code main}, which has no effect if the agent has opened its port or its folder by then.
 */
final class NetworkSettings {
    private static final List<String> NAMES = List.of(
            "java.net.preferIPv4Stack",
            "java.net.preferIPv6Addresses",
            "jdk.net.hosts.file",
            "java.nio.channels.spi.SelectorProvider");

    private final List<String> unset = new ArrayList<>();

    /** Takes those that are not set at this moment. */
    NetworkSettings() {
        for (String name : NAMES) {
            if (System.getProperty(name) == null) {
                unset.add(name);
            }
        }
    }

    /** Drops those that the main class does not mention. */
    NetworkSettings mentionedByMainClass() {
        String constants = MainClassFile.text();
        for (String name : NAMES) {
            if (!constants.contains(name)) {
                unset.remove(name);
            }
        }
        return this;
    }

    boolean areAllSet() {
        return setSince().size() == unset.size();
    }

    void reportThoseSetSince(Messages messages) {
        for (String name : setSince()) {
            unset.remove(name);
            messages.reduced("the application has set " + name + " after the agent made the JDK read it, so it may have"
                    + " no effect; give it on the command line, as -D" + name + "=...");
        }
    }

    private List<String> setSince() {
        List<String> set = new ArrayList<>();
        for (String name : unset) {
            if (System.getProperty(name) != null) {
                set.add(name);
            }
        }
        return set;
    }
}
