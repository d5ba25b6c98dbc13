package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to run the user's command.
 *
 * @param family the name without the heap size
 * @param flags what makes this contestant
 * @param overrides flags that undo those of the user's own that conflict
 */
record Contestant(
        String name,
        String family,
        Role role,
        Collector collector,
        @Nullable Long heapBytes,
        @Nullable Path javaHome,
        List<String> flags,
        List<String> overrides) {

    enum Role {
        /** Named by the user, so it is listed even if the JVM lacks it. */
        ASKED,
        DEFAULT,
        /** Epsilon unasked: it may set the baseline, but is never recommended. */
        YARDSTICK,
        /** Part of the barrier experiment. */
        EXPERIMENT
    }

    /** The user's command as it is. */
    static Contestant unchanged() {
        return new Contestant("first", "first", Role.ASKED, Collector.UNKNOWN, null, null, List.of(), List.of());
    }

    /** The flags for others to read: a property or an agent's options may hold a secret. */
    List<String> shownFlags() {
        return Stream.concat(
                        Stream.ofNullable(javaHome)
                                .map(home -> home.resolve("bin/java").toString()),
                        flags.stream()
                                .map(flag -> flag.replaceFirst("(?s)^(-D|-javaagent|-agent)([^=]*)=.*", "$1$2=...")))
                .toList();
    }
}
