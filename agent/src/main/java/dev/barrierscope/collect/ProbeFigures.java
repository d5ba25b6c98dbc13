package dev.barrierscope.collect;

import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Series;
import dev.barrierscope.model.Site;
import dev.barrierscope.model.Totals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The probes' part of a snapshot. */
public record ProbeFigures(
        Profile.Classes classes,
        List<Profile.Skipped> skipped,
        @Nullable Totals totals,
        List<Series> histograms,
        List<Profile.Moment> timeline,
        List<Profile.Stack> stacks,
        List<String> notes,
        List<Site> sites) {

    /** With {@code count=none}. */
    public static final ProbeFigures NONE = new ProbeFigures(
            new Profile.Classes(0, 0, List.of()),
            List.of(),
            null,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of());
}
