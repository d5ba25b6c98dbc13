package dev.barrierscope.compare;

import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.ComparisonResult.Explanation;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the runs with probes counted. */
final class Explanations {
    private static final int HOTTEST = 20;
    private static final long MANY_OLD_TO_YOUNG = 250_000;

    private final Map<String, Explained> byFamily = new HashMap<>();
    private final Set<String> hotAnywhere = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final Workload workload;

    private record Explained(Trial run, String file, Profile profile) {}

    Explanations(List<Standing> standings, Path folder, Workload workload) {
        this.workload = workload;
        standings.forEach(standing -> read(standing, folder));
        for (Explained explained : byFamily.values()) {
            List<Site> sites = explained.profile().sites();
            // Allocations may crowd out the sites behind the barrier time.
            sites.stream().limit(HOTTEST).forEach(site -> hotAnywhere.add(site.key()));
            sites.stream()
                    .filter(site -> hasBarrier(site, explained.profile().jvm().collector()))
                    .limit(HOTTEST)
                    .forEach(site -> hotAnywhere.add(site.key()));
        }
        noteMissingEstimates(standings);
    }

    /** Bulk copies are left out, as they are from the estimate. */
    static boolean hasBarrier(Site site, Collector collector) {
        return site.op().isLoad()
                ? collector == Collector.ZGC || collector == Collector.SHENANDOAH
                : site.op().isStore() && collector != Collector.EPSILON;
    }

    List<String> notes() {
        return notes;
    }

    @Nullable
    Explanation of(Standing standing) {
        Explained explained = byFamily.get(standing.contestant().family());
        if (explained == null || !explained.run().contestant().equals(standing.name())) {
            return null;
        }
        List<Site> sites = explained.profile().sites();
        return new Explanation(
                explained.file(),
                explained.profile().totals(),
                sites.stream().mapToLong(Site::weight).sum(),
                sites.stream().filter(site -> hotAnywhere.contains(site.key())).toList());
    }

    /** For the work of a timed run: with probes, a run of fixed length does less. */
    @Nullable
    BarrierTime barrierTime(Standing standing) {
        Explained explained = byFamily.get(standing.contestant().family());
        BarrierTime time = explained == null ? null : explained.profile().barrierTime();
        if (explained == null || time == null || !workload.coversProbedRuns()) {
            return null;
        }
        double scale = workload.scale(explained.run());
        return new BarrierTime(time.basis(), time.lowSeconds() * scale, time.highSeconds() * scale, time.accuracy());
    }

    /** A card mark costs the same at every store, but only these stores leave work for the next pause. */
    Stream<String> causes(Standing standing) {
        Explained explained = byFamily.get(standing.contestant().family());
        if (explained == null || !explained.run().contestant().equals(standing.name())) {
            return Stream.empty();
        }
        List<Site> sites = explained.profile().sites();
        double all = sites.stream().mapToLong(Explanations::oldToYoung).sum();
        return sites.stream()
                .max(Comparator.comparingLong(Explanations::oldToYoung))
                .filter(site -> all > MANY_OLD_TO_YOUNG)
                .map(site -> "About " + Text.number(all / 1e6) + " million stores of young objects into old ones make"
                        + " young collections scan old memory; " + site.location() + " does "
                        + Text.percent(oldToYoung(site) / all) + " of them (sampled).")
                .stream();
    }

    private void noteMissingEstimates(List<Standing> standings) {
        List<String> uncalibrated = standings.stream()
                .filter(standing -> standing.collector() != Collector.EPSILON)
                .map(standing -> standing.contestant().family())
                .distinct()
                .filter(family -> byFamily.containsKey(family)
                        && byFamily.get(family).profile().barrierTime() == null)
                .toList();
        boolean anyCalibrated =
                byFamily.values().stream().anyMatch(e -> e.profile().barrierTime() != null);
        if (anyCalibrated && !workload.coversProbedRuns()) {
            notes.add("Barrier time is not estimated: it takes a --score"
                    + (workload.timedWarmUp() ? "" : " or --equal-work")
                    + " to tell how much work the slower runs with probes did.");
        } else if (!uncalibrated.isEmpty()) {
            notes.add("Barrier time is not estimated" + (anyCalibrated ? " for " + Text.list(uncalibrated) : "")
                    + ". Before comparing, run 'calibrate' once with the JDK that runs the program.");
        }
    }

    private static long oldToYoung(Site site) {
        return site.oldToYoung() == null ? 0 : site.oldToYoung();
    }

    private void read(Standing standing, Path folder) {
        Trial run = standing.explaining();
        if (run == null) {
            return;
        }
        String file = run.file();
        String missing = standing.name() + " has no sites: ";
        if (!run.ok()) {
            notes.add(missing + "its run with probes " + run.failure() + " (" + file + ").");
        } else if (file != null) {
            try {
                Profile profile = JsonFiles.read(folder.resolve(file), Profile.class, Profile.FORMAT_VERSION);
                byFamily.put(standing.contestant().family(), new Explained(run, file, profile));
            } catch (IOException e) {
                notes.add(missing + e.getMessage() + ".");
            }
        }
    }
}
