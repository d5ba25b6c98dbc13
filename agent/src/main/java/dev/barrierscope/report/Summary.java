package dev.barrierscope.report;

import dev.barrierscope.model.Profile;
import java.util.ArrayList;
import java.util.List;

/** The short text at exit. It runs once in a cold JVM, so it uses no lambda, stream or regular expression itself. */
public final class Summary {
    static final int MOST_LINES = 24;

    private static final int MOST_SITES = 10;
    private static final int FEWEST_SITES = 4;

    private Summary() {}

    public static List<String> lines(Profile profile) {
        return lines(profile, List.of());
    }

    /** Leaves out the notes that the reader has seen already. */
    public static List<String> lines(Profile profile, List<String> seen) {
        Lines figures = new Lines();
        figures.add(heading(profile));
        ProgramLines.addTo(figures, profile);
        CollectorLines.addTo(figures, profile);
        List<String> caveats = caveats(profile, seen);

        List<String> lines = new ArrayList<>(figures.list());
        if (!profile.sites().isEmpty()) {
            int room = MOST_LINES - lines.size() - caveats.size() - 1;
            lines.addAll(SiteLines.of(profile.sites(), Math.max(FEWEST_SITES, Math.min(MOST_SITES, room))));
        }
        lines.addAll(caveats);
        return lines.size() <= MOST_LINES ? lines : cut(lines);
    }

    private static String heading(Profile profile) {
        Profile.Jvm jvm = profile.jvm();
        String heading = jvm.collector().title() + " on JDK " + jvm.version() + ", "
                + Units.time(profile.run().seconds()) + " measured, count="
                + profile.run().count();
        return profile.totals() == null
                ? heading
                : heading + ", paths=" + profile.run().paths() + ", classes rewritten: "
                        + profile.classes().rewritten();
    }

    private static List<String> caveats(Profile profile, List<String> seen) {
        Lines lines = new Lines();
        long skipped = profile.classes().skippedMethods();
        if (skipped > 0) {
            String example = "";
            if (!profile.skipped().isEmpty()) {
                Profile.Skipped first = profile.skipped().get(0);
                example = (skipped == 1 ? ": " : ", such as ") + first.className() + "." + first.method() + " ("
                        + first.reason() + ")";
            }
            lines.add("skipped " + Units.count(skipped, "method") + example);
        }
        for (String note : profile.notes()) {
            if (!seen.contains(note)) {
                lines.add("note: " + note);
            }
        }
        return lines.list();
    }

    /** Drops whole sentences from the end, and says so. */
    private static List<String> cut(List<String> lines) {
        int end = MOST_LINES - 1;
        while (Lines.continues(lines.get(end))) {
            end--;
        }
        List<String> kept = new ArrayList<>(lines.subList(0, end));
        kept.add("more notes are in profile.json and on the page");
        return kept;
    }
}
