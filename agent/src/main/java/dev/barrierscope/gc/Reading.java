package dev.barrierscope.gc;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value of each figure that this JVM gives. */
final class Reading {
    private final Map<Figure, Long> values = new EnumMap<>(Figure.class);

    /** Keeps the higher value: the JVM sums over threads without stopping them, so its totals can dip. */
    void raise(Figure figure, long value) {
        values.put(figure, Math.max(value, orZero(figure)));
    }

    /** What has been added since an earlier reading. */
    Reading since(Reading earlier) {
        Reading difference = new Reading();
        for (Map.Entry<Figure, Long> entry : values.entrySet()) {
            difference.raise(entry.getKey(), entry.getValue() - earlier.orZero(entry.getKey()));
        }
        return difference;
    }

    Reading copy() {
        return since(new Reading());
    }

    @Nullable
    Long get(Figure figure) {
        return values.get(figure);
    }

    long orZero(Figure figure) {
        return values.getOrDefault(figure, 0L);
    }

    @Nullable
    Double seconds(Figure nanos) {
        Long value = values.get(nanos);
        return value == null ? null : value / 1e9;
    }
}
