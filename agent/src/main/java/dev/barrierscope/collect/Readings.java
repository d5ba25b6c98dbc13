package dev.barrierscope.collect;

import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Lane;
import dev.barrierscope.runtime.LaneMemory;
import dev.barrierscope.runtime.Threads;
import dev.barrierscope.vm.Memory;
import java.util.Arrays;

/** The counters, summed over all lanes. Lanes are never reset, so each counter is read as what it has gained. */
final class Readings {
    private long[] sums = {};
    private long[] taken = {};

    /** Counters start from what earlier measurements have left in them. */
    Readings() {
        read();
        taken = sums.clone();
    }

    void read() {
        int slots = Math.min(Counters.slots(), LaneMemory.MOST_SLOTS);
        if (slots > sums.length) {
            int pages = (slots + slots / 8) / LaneMemory.SLOTS_PER_PAGE + 1;
            sums = new long[pages * LaneMemory.SLOTS_PER_PAGE];
            taken = Arrays.copyOf(taken, sums.length);
        }
        Arrays.fill(sums, 0);
        long[] lanes = Threads.lanes();
        for (int first = 0; first < slots; first += LaneMemory.SLOTS_PER_PAGE) {
            int offset = LaneMemory.offsetOf(first);
            for (long lane : lanes) {
                addPage(lane + offset, sums, first, Math.min(slots - first, LaneMemory.SLOTS_PER_PAGE));
            }
        }
    }

    /** What the counter has gained since it was last taken. */
    long take(int id) {
        int offset = Counters.offset(id);
        return offset == 0 || offset == Lane.OVERFLOW ? 0 : takeSlot(LaneMemory.slotAt(offset));
    }

    long takeSlot(int slot) {
        if (slot >= sums.length || sums[slot] <= taken[slot]) {
            return 0;
        }
        long gain = sums[slot] - taken[slot];
        taken[slot] = sums[slot];
        return gain;
    }

    private static void addPage(long page, long[] sums, int first, int slots) {
        for (int i = 0; i < slots; i++) {
            sums[first + i] += Memory.longAt(page + (long) i * Long.BYTES);
        }
    }
}
