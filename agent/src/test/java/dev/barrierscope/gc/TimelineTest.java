package dev.barrierscope.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrierscope.model.Gc;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void coversAWeekEvenlyWithinItsLimit() {
        int week = 7 * 24 * 3600;
        Timeline timeline = new Timeline();
        for (int second = 0; second < week; second++) {
            timeline.offer(at(second));
        }

        List<Gc.Moment> moments = timeline.endingWith(at(week));
        assertThat(moments)
                .hasSizeBetween(Timeline.LIMIT / 2, Timeline.LIMIT)
                .startsWith(at(0))
                .endsWith(at(week));
        for (int i = 1; i < moments.size() - 1; i++) {
            assertThat(moments.get(i).seconds()).isEqualTo(i * moments.get(1).seconds());
        }
    }

    private static Gc.Moment at(int second) {
        return new Gc.Moment(second, null, null, 0, 0, null, null);
    }
}
