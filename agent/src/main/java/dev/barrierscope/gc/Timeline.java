package dev.barrierscope.gc;

import dev.barrierscope.model.Gc;
import java.util.ArrayList;
import java.util.List;

/** Moments that cover a window of any length: when there are too many, every other one goes. */
final class Timeline {
    static final int LIMIT = 600;

    private final List<Gc.Moment> moments = new ArrayList<>();
    private int stride = 1;
    private int offered;

    void offer(Gc.Moment moment) {
        if (offered++ % stride != 0) {
            return;
        }
        moments.add(moment);
        if (moments.size() == LIMIT) {
            for (int i = 0; i < LIMIT / 2; i++) {
                moments.set(i, moments.get(2 * i));
            }
            moments.subList(LIMIT / 2, LIMIT).clear();
            stride *= 2;
        }
    }

    List<Gc.Moment> endingWith(Gc.Moment now) {
        List<Gc.Moment> all = new ArrayList<>(moments);
        all.add(now);
        return all;
    }
}
