package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a list of JVM flags says about the collector and the heap. As in the JVM, the last word counts. */
record JvmFlags(List<String> flags) {
    static final Pattern MAX_HEAP = Pattern.compile("(?:-Xmx|-XX:MaxHeapSize=)(\\w+)");
    static final Pattern INITIAL_HEAP = Pattern.compile("(?:-Xms|-XX:(?:Initial|Min)HeapSize=)(\\w+)");
    static final Pattern SOFT_MAX_HEAP = Pattern.compile("-XX:SoftMaxHeapSize=(\\w+)");
    static final Pattern YOUNG = Pattern.compile("(?:-Xmn|-XX:(?:Max)?NewSize=)(\\w+)");
    static final String UNLOCK_EXPERIMENTAL = "-XX:+UnlockExperimentalVMOptions";

    private static final Pattern SHARE_OF_RAM = Pattern.compile("-XX:MaxRAM(?:Percentage|Fraction)?=[\\w.]+");
    private static final Pattern COLLECTOR = Pattern.compile("-XX:[-+]Use\\w+GC");

    /** Keeps only the flags that this class reads, so that no other is ever saved. */
    static JvmFlags relevant(Stream<String> words) {
        List<Pattern> known = List.of(MAX_HEAP, INITIAL_HEAP, SOFT_MAX_HEAP, YOUNG, SHARE_OF_RAM, COLLECTOR);
        return new JvmFlags(words.filter(word ->
                        known.stream().anyMatch(flag -> flag.matcher(word).matches()))
                .toList());
    }

    static List<String> selecting(Collector collector) {
        String flag = "-XX:+" + collector.flag();
        return collector == Collector.EPSILON ? List.of(UNLOCK_EXPERIMENTAL, flag) : List.of(flag);
    }

    List<Collector> collectors() {
        return Stream.of(Collector.values())
                .filter(c -> flags.lastIndexOf("-XX:+" + c.flag()) > flags.lastIndexOf("-XX:-" + c.flag()))
                .toList();
    }

    @Nullable
    Long size(Pattern flag) {
        return flags.stream()
                .map(flag::matcher)
                .filter(Matcher::matches)
                .map(match -> HeapSizes.bytes(match.group(1)))
                .filter(bytes -> bytes > 0)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    boolean sizesHeapByRam() {
        return flags.stream().anyMatch(SHARE_OF_RAM.asMatchPredicate());
    }
}
