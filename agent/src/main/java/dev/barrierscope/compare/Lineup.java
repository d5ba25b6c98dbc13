package dev.barrierscope.compare;

import dev.barrierscope.compare.Contestant.Role;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who takes part and with which flags, and notes on why. */
final class Lineup {
    private static final int HEAP_PER_LIVE = 3;
    private static final long HEAP_STEP = 128 * HeapSizes.MIB;

    /** Room for what the JVM allocates before the agent counts, and for the ends of TLABs. */
    private static final double EPSILON_FILL = 0.85;

    private final Settings settings;
    private final Survey survey;
    private final List<Contestant> contestants = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    Lineup(Settings settings, Survey survey) {
        this.settings = settings;
        this.survey = survey;
        List<@Nullable Long> heaps = heaps();
        for (Long heap : heaps) {
            String suffix = heap == null || heaps.size() == 1 ? "" : " " + HeapSizes.format(heap);
            addCollectors(heap, suffix);
            for (Variant variant : settings.variants()) {
                Long own = new JvmFlags(variant.flags()).size(JvmFlags.MAX_HEAP);
                if (own == null) {
                    add(variant.name(), suffix, Role.ASKED, heap, variant.javaHome(), variant.flags());
                } else if (contestants.stream().noneMatch(c -> c.family().equals(variant.name()))) {
                    add(variant.name(), "", Role.ASKED, own, variant.javaHome(), variant.flags());
                }
            }
        }
        if (settings.barriers()) {
            for (BarrierExperiment.Arm arm : BarrierExperiment.ARMS) {
                add(arm.name(), "", Role.EXPERIMENT, heaps.get(heaps.size() - 1), null, arm.flags());
            }
        }
    }

    List<Contestant> contestants() {
        return contestants;
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    /** A null stands for the heap that the command gets anyway. */
    private List<@Nullable Long> heaps() {
        Long own = survey.flags().size(JvmFlags.MAX_HEAP);
        if (!settings.heaps().isEmpty()) {
            if (own != null) {
                notes.add("The command's own heap of " + HeapSizes.format(own) + " is replaced by --heap.");
            }
            return Collections.<@Nullable Long>unmodifiableList(settings.heaps());
        }
        Profile.Jvm jvm = survey.run().jvm();
        Double live = survey.run().get(Figure.LIVE);
        Long heap = null;
        if (own != null) {
            heap = own;
            notes.add("The heap is the command's own, " + HeapSizes.format(own) + ".");
        } else if (jvm != null && survey.flags().sizesHeapByRam()) {
            heap = jvm.maxHeapBytes() / HeapSizes.MIB * HeapSizes.MIB;
            notes.add("The heap is the command's own share of memory, " + HeapSizes.format(heap) + ".");
        } else if (jvm != null && live != null) {
            Long initial = survey.flags().size(JvmFlags.INITIAL_HEAP);
            long wanted = Math.max(1, (long) Math.ceil(live * HEAP_PER_LIVE / HEAP_STEP)) * HEAP_STEP;
            heap = Math.max(Math.min(wanted, jvm.maxHeapBytes()), initial == null ? 0 : initial);
            notes.add("The heap is " + HeapSizes.format(heap) + ", chosen from the first run's live heap of at most "
                    + Text.bytes(live) + "; --heap sets another.");
        } else {
            notes.add("The first run did not show the live heap, so the heap is the JVM's default.");
        }
        return Collections.<@Nullable Long>singletonList(heap);
    }

    private void addCollectors(@Nullable Long heap, String suffix) {
        boolean asked = !settings.collectors().isEmpty();
        for (Collector collector : asked ? settings.collectors() : List.of(Collector.values())) {
            boolean yardstick = !asked && collector == Collector.EPSILON;
            if (collector != Collector.UNKNOWN && (!yardstick || fitsWithoutCollecting(heap))) {
                Role role = asked ? Role.ASKED : yardstick ? Role.YARDSTICK : Role.DEFAULT;
                add(collector.title(), suffix, role, heap, null, JvmFlags.selecting(collector));
            }
        }
    }

    private boolean fitsWithoutCollecting(@Nullable Long heap) {
        Double allocated = survey.run().get(Figure.ALLOCATED);
        if (heap == null || allocated == null) {
            notes.add("Epsilon is left out: the first run did not show how much the program allocates.");
            return false;
        }
        boolean fits = allocated + 8 * HeapSizes.MIB < heap * EPSILON_FILL;
        if (!fits) {
            notes.add("Epsilon is left out at " + HeapSizes.format(heap) + ": it frees nothing, and the first run"
                    + " allocated " + Text.bytes(allocated) + ".");
        }
        return fits;
    }

    private void add(
            String family, String suffix, Role role, @Nullable Long heap, @Nullable Path javaHome, List<String> own) {
        JvmFlags chosen = new JvmFlags(own);
        List<String> flags = new ArrayList<>(own);
        List<String> overrides = new ArrayList<>();
        Collector collector = Stream.concat(chosen.collectors().stream(), survey.flags().collectors().stream())
                .findFirst()
                .orElse(Collector.UNKNOWN);
        for (Collector users : survey.flags().collectors()) {
            if (users != collector) {
                JvmFlags.selecting(users).forEach(flag -> overrides.add(flag.replace("+Use", "-Use")));
                notes.add("The command's own -XX:+" + users.flag() + " is replaced by each contestant's collector.");
            }
        }
        if (heap != null) {
            if (chosen.size(JvmFlags.MAX_HEAP) == null) {
                flags.add("-Xmx" + HeapSizes.format(heap));
            }
            lower(JvmFlags.INITIAL_HEAP, "-Xms", heap, heap, chosen, flags);
            lower(JvmFlags.SOFT_MAX_HEAP, "-XX:SoftMaxHeapSize=", heap, heap, chosen, flags);
            lower(JvmFlags.YOUNG, "-Xmn", heap - 1, heap / 2, chosen, flags);
        }
        contestants.add(new Contestant(family + suffix, family, role, collector, heap, javaHome, flags, overrides));
    }

    /** Replaces a size of the user's that is above the limit. */
    private void lower(Pattern kind, String flag, long limit, long size, JvmFlags chosen, List<String> flags) {
        Long users = survey.flags().size(kind);
        if (users != null && users > limit && chosen.size(kind) == null) {
            flags.add(flag + HeapSizes.format(size));
            notes.add("The command's own " + flag + HeapSizes.format(users) + " is replaced by " + flag
                    + HeapSizes.format(size) + " to fit the heap.");
        }
    }
}
