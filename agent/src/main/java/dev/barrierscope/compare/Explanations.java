package dev.barrierscope.compare;

import dev.barrierscope.model.BarrierTime;
import dev.barrierscope.model.ComparisonResult.Explanation;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the runs with probes counted. */
final class Explanations {
    private static final int HOTTEST = 20;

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
            sites.stream().filter(Explanations::hasBarrier).limit(HOTTEST).forEach(site -> hotAnywhere.add(site.key()));
        }
        if (!byFamily.isEmpty()
                && byFamily.values().stream().allMatch(e -> e.profile().barrierTime() == null)) {
            notes.add("Barrier time is not estimated. Run 'calibrate' once on this machine and JDK before comparing, or"
                    + " measure it with --barriers.");
        }
    }

    static boolean hasBarrier(Site site) {
        return !site.op().isAllocation() && site.weight() > 0;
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
        if (explained == null || time == null) {
            return null;
        }
        double scale = workload.scale(explained.run());
        return new BarrierTime(time.basis(), time.lowSeconds() * scale, time.highSeconds() * scale, time.accuracy());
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
