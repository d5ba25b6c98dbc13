package dev.barrierscope.report;

import dev.barrierscope.model.Profile;
import java.util.List;

/** The short text at exit. */
public final class Summary {
    private Summary() {}

    public static List<String> lines(Profile profile) {
        return List.of(profile.sites().size() + " sites");
    }
}
