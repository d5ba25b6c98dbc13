package dev.barrierscope.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.model.Collector;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CpuTimesTest {
    private final CpuTimes cpu = new CpuTimes(Collector.G1);

    @Test
    void sortsThreadsByTheirJob() {
        cpu.update(Map.of("GC Thread#0", 1L, "G1 Refine#0", 10L, "G1 Conc#0", 100L, "Service Thread", 1000L), 0);

        assertThat(cpu.collectorNanos).isEqualTo(111);
        assertThat(cpu.pauseNanos).isEqualTo(1);
        assertThat(cpu.refinementNanos).isEqualTo(10);
    }

    @Test
    void keepsTheTimeOfCompilerThreadsThatEnd() {
        cpu.update(Map.of("C2 CompilerThread1", 100L), 0);
        cpu.update(Map.of("C2 CompilerThread1", 20L), 0);
        cpu.update(Map.of(), 0);
        cpu.update(Map.of("C2 CompilerThread1", 30L), 0);

        assertThat(cpu.jitNanos).isEqualTo(150);
    }

    @Test
    void chargesTheVmThreadOnlyForAsLongAsThePausesLasted() {
        cpu.update(Map.of("VM Thread", 500L), 0);
        cpu.update(Map.of("VM Thread", 530L), 40);

        assertThat(cpu.collectorNanos).isEqualTo(30);
    }
}
