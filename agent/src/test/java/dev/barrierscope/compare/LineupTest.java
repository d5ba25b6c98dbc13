package dev.barrierscope.compare;

import static dev.barrierscope.compare.HeapSizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LineupTest {
    @Test
    void choosesTheHeapFromTheLiveHeapAndSaysSo() {
        Lineup lineup = lineup("-Dkey=value", List.of());

        assertThat(lineup.contestants())
                .map(Contestant::name)
                .containsExactly("Serial", "Parallel", "G1", "ZGC", "Shenandoah");
        assertThat(lineup.contestants().get(0).flags()).containsExactly("-XX:+UseSerialGC", "-Xmx384m");
        assertThat(lineup.notes()).anyMatch(note -> note.contains("384m") && note.contains("100 MiB"));
    }

    @Test
    void keepsTheUsersLastHeapFlag() {
        assertThat(lineup("-Xmx1g -XX:MaxHeapSize=200M", List.of()).contestants())
                .allMatch(c -> c.heapBytes() == 200 * MIB);
    }

    @Test
    void epsilonJoinsOnlyAtHeapsThatHoldAllThatIsAllocated() {
        assertThat(lineup("", List.of(512 * MIB, 2048 * MIB)).contestants())
                .map(Contestant::name)
                .contains("G1 512m", "G1 2g", "Epsilon 2g")
                .doesNotContain("Epsilon 512m");
    }

    @Test
    void replacesOnlyTheFlagsThatConflict() {
        Lineup lineup = lineup("-XX:+UseG1GC -Xms1g -Xmx1g -Xmn100m", List.of(256 * MIB));

        assertThat(lineup.contestants().get(0).overrides()).containsExactly("-XX:-UseG1GC");
        assertThat(lineup.contestants().get(2).overrides()).isEmpty();
        assertThat(lineup.contestants().get(2).flags()).containsExactly("-XX:+UseG1GC", "-Xmx256m", "-Xms256m");
        assertThat(lineup.notes()).filteredOn(note -> note.contains("replaced")).hasSize(3);
    }

    @Test
    void aVariantKeepsTheUsersCollectorAndItsOwnHeap() {
        List<Contestant> variants =
                lineup("-XX:+UseZGC", List.of(256 * MIB, 512 * MIB), "big=-Xmx3g -Dkey='a b'").contestants().stream()
                        .filter(c -> c.family().equals("big"))
                        .toList();

        assertThat(variants).hasSize(1);
        assertThat(variants.get(0).overrides()).isEmpty();
        assertThat(variants.get(0).flags()).containsExactly("-Xmx3g", "-Dkey=a b");
        assertThat(variants.get(0).shownFlags()).containsExactly("-Xmx3g", "-Dkey=...");
    }

    private static Lineup lineup(String usersFlags, List<Long> heaps, String... variants) {
        Trial first = Seeded.trial(
                "first", Trial.FIRST, Map.of(Figure.LIVE, 100.0 * MIB, Figure.ALLOCATED, 1000.0 * MIB), Map.of());
        return new Lineup(
                Seeded.settings(heaps, List.of(variants), false, Path.of("out")),
                new Survey(first, JvmFlags.relevant(Stream.of(usersFlags.split(" ")))));
    }
}
