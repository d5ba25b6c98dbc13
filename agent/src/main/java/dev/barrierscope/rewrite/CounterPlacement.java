package dev.barrierscope.rewrite;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which runs get a counter. Increments are what the probes cost, so a run goes without where its count is the
 * sum of other runs'. Differences would save more, but counters that are read while they move would then show
 * executions that never happened.
 */
final class CounterPlacement {
    /** Each added counter is bytecode, and each term is memory. */
    private static final int MOST_PARTS = 4;

    private static final int DEEPEST = 6;

    private final MethodEdit edit;
    private final Runs runs;

    private CounterPlacement(MethodEdit edit, Runs runs) {
        this.edit = edit;
        this.runs = runs;
    }

    static void place(MethodEdit edit, Runs runs) {
        CounterPlacement placement = new CounterPlacement(edit, runs);
        for (Run run : runs.all) {
            for (ProbedSite site : run.sites) {
                site.terms = placement.terms(run, 0);
            }
        }
    }

    private int[] terms(Run run, int depth) {
        if (run.terms == null) {
            // A counter away from a site might be a call with a monitor held outside its handler's range.
            List<Run> parts = depth < DEEPEST && !runs.usesMonitors ? cheaperParts(run) : null;
            int[] terms = {};
            if (parts == null) {
                terms = new int[] {edit.ids(1)};
                if (run.inTightLoop) {
                    // C2 takes the lane's look-up out of such a loop, which then runs faster than with a solo's check.
                    edit.sharedIds.add(terms[0]);
                }
                // As part of an earlier run's count, it has to come before anything that can throw.
                edit.first(Objects.requireNonNull(depth == 0 ? run.firstSite : run.first))
                        .id(terms[0])
                        .call(Probe.COUNT);
            } else {
                for (Run part : parts) {
                    int[] more = terms(part, depth + 1);
                    terms = Arrays.copyOf(terms, terms.length + more.length);
                    System.arraycopy(more, 0, terms, terms.length - more.length, more.length);
                }
            }
            run.terms = terms;
        }
        return run.terms;
    }

    /** Runs whose counts add up to this one's, and that take fewer increments than its own counter would; or null. */
    private @Nullable List<Run> cheaperParts(Run run) {
        List<Run> after = after(run);
        List<Run> before = before(run);
        double ofAfter = price(after);
        double ofBefore = price(before);
        return Math.min(ofAfter, ofBefore) >= 1 ? null : ofAfter <= ofBefore ? after : before;
    }

    /** The increments that these runs would add for each execution of the whole, if all are equally likely. */
    private double price(@Nullable List<Run> parts) {
        if (parts == null || parts.isEmpty() || parts.size() > MOST_PARTS) {
            return 1;
        }
        int added = 0;
        for (Run part : parts) {
            if (part.sites.isEmpty() && part.terms == null) {
                added++;
            }
        }
        return (double) added / parts.size();
    }

    /** The later runs, one of which each execution of this one reaches, and that nothing else does. */
    private static @Nullable List<Run> after(Run run) {
        if (!run.passesThrough) {
            return null;
        }
        boolean exclusive = true;
        for (Run next : run.successors) {
            exclusive &= next.hasOneWayIn();
        }
        if (exclusive) {
            return run.successors;
        }
        // if (condition) { side }, with nothing in there that can throw.
        if (run.successors.size() == 2) {
            Run join = run.successors.get(0);
            Run side = run.successors.get(1);
            if (side.hasOneWayIn()
                    && leadsOnlyTo(side, join)
                    && !join.enteredFromOutside
                    && join.predecessors.size() == 2) {
                return List.of(join);
            }
        }
        return null;
    }

    /** The earlier runs that all lead here and nowhere else, if they are the only ways in. */
    private static @Nullable List<Run> before(Run run) {
        if (run.enteredFromOutside || run.predecessors.size() < 2) {
            return null;
        }
        for (Run previous : run.predecessors) {
            if (!leadsOnlyTo(previous, run)) {
                return null;
            }
        }
        return run.predecessors;
    }

    private static boolean leadsOnlyTo(Run from, Run to) {
        return from.passesThrough && from.successors.size() == 1 && from.successors.get(0) == to;
    }
}
