package dev.barrierscope.calibration;

import static dev.barrierscope.model.BarrierPath.CARD_DIRTY;
import static dev.barrierscope.model.BarrierPath.CARD_ENQUEUE;
import static dev.barrierscope.model.BarrierPath.CARD_MARK;
import static dev.barrierscope.model.BarrierPath.CARD_SAME_REGION;
import static dev.barrierscope.model.BarrierPath.LOAD_FAST;
import static dev.barrierscope.model.BarrierPath.LOAD_SLOW;
import static dev.barrierscope.model.BarrierPath.SATB_ENQUEUE;
import static dev.barrierscope.model.BarrierPath.SATB_INACTIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.JsonFiles;
import dev.barrierscope.model.Op;
import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationTest {
    private static final Calibration G1 = calibration(
            Collector.G1,
            true,
            Map.of(SATB_INACTIVE, 1.0, SATB_ENQUEUE, 10.0, CARD_SAME_REGION, 2.0, CARD_DIRTY, 5.0, CARD_ENQUEUE, 20.0));
    private static final Calibration SHENANDOAH =
            calibration(Collector.SHENANDOAH, false, Map.of(SATB_INACTIVE, 1.0, LOAD_FAST, 3.0));

    @TempDir
    File home;

    private static Calibration calibration(
            Collector collector, boolean generational, Map<BarrierPath, Double> seconds) {
        Map<BarrierPath, Calibration.Cost> costs = new HashMap<>();
        seconds.forEach((path, cost) -> costs.put(path, new Calibration.Cost(cost, cost, cost)));
        return new Calibration(Calibration.FORMAT_VERSION, "machine", "jdk", collector, generational, 1, costs);
    }

    private static Site site(Op op, Map<BarrierPath, Long> paths) {
        return JsonFiles.GSON.fromJson(
                JsonFiles.GSON.toJson(Map.of("op", op, "type", Site.REFERENCE, "count", 100, "paths", paths)),
                Site.class);
    }

    @Test
    void aKernelsCostExcludesTheLoopAndTheStoresOtherBarrier() {
        Round round = new Round(
                Map.of(SATB_INACTIVE, 3.0, CARD_SAME_REGION, 7.0, SATB_ENQUEUE, 20.0, CARD_DIRTY, 3.5),
                Map.of(SATB_INACTIVE, 2.0, CARD_MARK, 3.0));

        assertThat(round.cost(SATB_INACTIVE)).isEqualTo(1);
        assertThat(round.cost(CARD_SAME_REGION)).isEqualTo(7 - 3 - 1);
        assertThat(round.cost(SATB_ENQUEUE)).isEqualTo(20 - 3 - 3);
        assertThat(round.cost(CARD_DIRTY)).isZero();
    }

    @Test
    void storesOfUnknownPathLieBetweenTheCheapestAndTheDearestFastPath() {
        Prices prices = new Prices(G1, Set.of(SATB_ENQUEUE, CARD_ENQUEUE));

        assertThat(prices.of(site(Op.PUTFIELD, Map.of(CARD_ENQUEUE, 10L))))
                .isEqualTo(new Prices.Range(100 + 200 + 90 * 2, 100 + 200 + 90 * 5));
        assertThat(prices.of(site(Op.PUTFIELD, Map.of(CARD_ENQUEUE, 10L, CARD_DIRTY, 90L))))
                .isEqualTo(new Prices.Range(750, 750));
        assertThat(prices.of(site(Op.GETFIELD, Map.of()))).isNull();
        assertThat(prices.of(site(Op.ARRAYCOPY, Map.of()))).isNull();
    }

    @Test
    void aBarrierThatIsOffIsFreeAndAPathWithoutACostIsNamed() {
        Prices prices = new Prices(SHENANDOAH, Set.of(LOAD_SLOW));

        assertThat(prices.of(site(Op.PUTFIELD, Map.of()))).isNull();
        assertThat(prices.of(site(Op.ARRAYLOAD, Map.of(LOAD_SLOW, 4L)))).isEqualTo(new Prices.Range(300, 300));
        assertThat(prices.unpriced()).containsExactly(LOAD_SLOW);
    }

    @Test
    void sitesAreRankedByCalibratedCostAndGetNoTime() throws IOException {
        CalibrationFolder folder = new CalibrationFolder(home);
        folder.save(G1);
        Profile profile = JsonFiles.GSON.fromJson("""
                {"jvm": {"collector": "g1", "generational": true}, "notes": [],
                 "totals": {"paths": {"card_enqueue": 10}},
                 "sites": [
                   {"method": "often", "op": "putfield", "type": "reference", "count": 20, "weight": 9},
                   {"method": "dear", "op": "putfield", "type": "reference", "count": 10, "weight": 1,
                    "paths": {"card_enqueue": 10}}]}
                """, Profile.class);

        Profile estimated = Estimates.addTo(profile, profile.totals(), folder);

        assertThat(estimated.sites()).extracting(Site::method).containsExactly("dear", "often");
        assertThat(estimated.sites()).extracting(Site::estimatedSeconds).containsOnlyNulls();
        assertThat(estimated.barrierTime().lowSeconds()).isEqualTo((200 + 20 * 2) * Estimates.LOW_FACTOR);
        assertThat(estimated.barrierTime().highSeconds()).isEqualTo((200 + 20 * 5) * Estimates.HIGH_FACTOR);
    }

    @Test
    void aCalibrationKeepsTheCollectorsWorkInTheRanking() throws IOException {
        CalibrationFolder folder = new CalibrationFolder(home);
        folder.save(calibration(Collector.SERIAL, true, Map.of(BarrierPath.CARD_MARK, 0.3e-9)));
        Profile profile = JsonFiles.GSON.fromJson("""
                {"jvm": {"collector": "serial", "generational": true}, "notes": [],
                 "totals": {"paths": {"card_mark": 6000}},
                 "sites": [
                   {"method": "young", "op": "putfield", "type": "reference", "count": 5000,
                    "paths": {"card_mark": 5000}, "oldToYoung": 0},
                   {"method": "allocation", "op": "new", "type": "Item", "count": 1000, "weight": 2600},
                   {"method": "old", "op": "putfield", "type": "reference", "count": 1000,
                    "paths": {"card_mark": 1000}, "oldToYoung": 1000}]}
                """, Profile.class);

        assertThat(Estimates.addTo(profile, profile.totals(), folder).sites())
                .extracting(Site::method)
                .containsExactly("old", "allocation", "young");
    }

    @ParameterizedTest
    @CsvSource({"observed, true", "sampled, false"})
    void anEstimateSaysWhenItLacksMostSlowLoads(String paths, boolean said) throws IOException {
        CalibrationFolder folder = new CalibrationFolder(home);
        folder.save(SHENANDOAH);
        Profile profile = JsonFiles.GSON.fromJson("""
                {"jvm": {"collector": "shenandoah"}, "run": {"paths": "%s"}, "notes": [], "sites": [],
                 "totals": {"paths": {"load_slow": 1}}}
                """.formatted(paths), Profile.class);

        String accuracy =
                Estimates.addTo(profile, profile.totals(), folder).barrierTime().accuracy();

        assertThat(accuracy.contains("paths=sampled finds the slow ones")).isEqualTo(said);
    }

    @Test
    void aCalibrationIsFoundOnlyForItsModeAndADamagedOneIsRefused() throws IOException {
        CalibrationFolder folder = new CalibrationFolder(home);
        Path file = folder.save(SHENANDOAH);

        assertThat(folder.find(SHENANDOAH.mode())).isEqualTo(SHENANDOAH);
        assertThat(folder.find(new Mode(Collector.SHENANDOAH, true))).isNull();
        for (String damaged : new String[] {"", "{", "{\"formatVersion\": 1}", "{\"formatVersion\": 2}"}) {
            Files.writeString(file, damaged);
            assertThatIOException()
                    .isThrownBy(() -> folder.find(SHENANDOAH.mode()))
                    .withMessageContaining(file.toString());
        }
    }
}
