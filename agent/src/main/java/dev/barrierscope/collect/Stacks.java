package dev.barrierscope.collect;

import dev.barrierscope.model.Profile;
import dev.barrierscope.runtime.Lane;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Timings;
import dev.barrierscope.runtime.Tlab;
import dev.barrierscope.stub.misc.Unsafe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Stack traces of slow events. Each event is taken with a chance of one in its kind's stride, and then weighs that many.
 * The stride follows the rate of events, but is fixed before each draw, so the weights have no bias.
 */
final class Stacks {
    /** A trace costs one unit, and one more for so many frames. */
    private static final int FRAMES_PER_UNIT = 32;

    private static final int UNITS_PER_SECOND = 64;

    // Until a thread has allocated so much since its last trace, its stride is at least 16.
    private static final int BYTES_PER_TRACE = 64 << 10;
    private static final int FRUGAL_BITS = 4;

    private static final int DEEPEST = 128;
    private static final int MOST_STACKS = 5_000;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long STACK_TRACE = UNSAFE.objectFieldOffset(Throwable.class, "stackTrace");
    private static final StackTraceElement[] NO_FRAMES = {};

    private record Trace(int event, long weight, List<StackTraceElement> frames) {}

    private record Key(int event, List<String> frames) {
        // Written out, as linking a record's own would slow every exit.
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && event == key.event && frames.equals(key.frames);
        }

        @Override
        public int hashCode() {
            return frames.hashCode() * 31 + event;
        }
    }

    // Threads race on these, which can only make the rate limit a little loose.
    private final int[] strideBits = new int[Timings.EVENTS];
    private final int[] spent = new int[Timings.EVENTS];

    private final Queue<Trace> taken = new ConcurrentLinkedQueue<>();
    private final Map<Key, Long> weights = new HashMap<>();
    private final Map<String, String> frameNames = new HashMap<>();

    Stacks() {
        take(0, 0); // Loads and links all that a trace needs, which must not happen inside a probe.
        taken.clear();
    }

    /** Called on the thread that had the event, which stands for so many. */
    void offer(long lane, int event, long weight) {
        draw(lane, event, weight, strideBits[event]);
    }

    /**
     * Each pause takes a thread's TLAB and buffers, so even one that is nearly idle has these events. Traces of them all
     * would be most of what it allocates.
     */
    void offerTimed(long lane, int event) {
        long allocated = Tlab.allocatedBy(Lanes.javaThread());
        // The mark may be from an earlier thread of this lane.
        boolean isFrugal = Math.abs(allocated - UNSAFE.getLong(null, lane + Lane.TRACED_AT_BYTES)) < BYTES_PER_TRACE;
        if (draw(lane, event, 1, Math.max(strideBits[event], isFrugal ? FRUGAL_BITS : 0))) {
            UNSAFE.putLong(null, lane + Lane.TRACED_AT_BYTES, allocated);
        }
    }

    private boolean draw(long lane, int event, long weight, int bits) {
        if ((Lanes.random(lane) & ((1L << bits) - 1)) != 0) {
            return false;
        }
        spent[event] += 1 + take(event, weight << bits) / FRAMES_PER_UNIT;
        if (spent[event] > 2 * UNITS_PER_SECOND) {
            spent[event] = UNITS_PER_SECOND;
            strideBits[event] = Math.min(strideBits[event] + 1, 40);
        }
        return true;
    }

    /** Call it once a second. */
    void tick() {
        for (int event = 0; event < Timings.EVENTS; event++) {
            if (spent[event] < UNITS_PER_SECOND / 2 && strideBits[event] > 0) {
                strideBits[event]--;
            }
            spent[event] = 0;
        }
        merge();
    }

    void clear() {
        taken.clear();
        weights.clear();
        frameNames.clear();
    }

    /** Heaviest first. */
    List<Profile.Stack> list() {
        merge();
        List<Profile.Stack> stacks = new ArrayList<>();
        for (Map.Entry<Key, Long> entry : weights.entrySet()) {
            stacks.add(new Profile.Stack(
                    Histograms.eventName(entry.getKey().event()), entry.getKey().frames(), entry.getValue()));
        }
        stacks.sort(new Comparator<>() {
            @Override
            public int compare(Profile.Stack a, Profile.Stack b) {
                return Long.compare(b.weight(), a.weight());
            }
        });
        return stacks;
    }

    private int take(int event, long weight) {
        StackTraceElement[] frames = currentStack();
        taken.add(new Trace(event, weight, Arrays.asList(frames)));
        return frames.length;
    }

    /**
     * The throwable is never constructed: that would emit a JFR event, perhaps in the middle of another, and corrupt the
     * application's recording. The elements, unlike the throwable, keep no class alive.
     */
    private static StackTraceElement[] currentStack() {
        try {
            Throwable blank = (Throwable) UNSAFE.allocateInstance(Throwable.class);
            UNSAFE.putReference(blank, STACK_TRACE, NO_FRAMES); // Null would mean that it is not writable.
            return blank.fillInStackTrace().getStackTrace();
        } catch (InstantiationException e) {
            return NO_FRAMES;
        }
    }

    private void merge() {
        for (Trace trace = taken.poll(); trace != null; trace = taken.poll()) {
            Key key = key(trace, DEEPEST);
            // When there is no room for a new stack, its weight goes to its site, and in the end to no site.
            for (int depth = 1;
                    depth >= 0 && weights.size() >= MOST_STACKS * (2 - depth) && !weights.containsKey(key);
                    depth--) {
                key = key(trace, depth);
            }
            Long before = weights.get(key);
            weights.put(before == null ? shared(key) : key, trace.weight() + (before == null ? 0 : before));
        }
    }

    private static Key key(Trace trace, int depth) {
        List<StackTraceElement> frames = trace.frames();
        int site = 0;
        while (site < frames.size() && isProbe(frames.get(site).getClassName())) {
            site++;
        }
        int end = Math.min(frames.size(), site + depth);
        List<String> names = new ArrayList<>(end < frames.size() || site == end ? List.of("[truncated]") : List.of());
        for (int i = end - 1; i >= site; i--) {
            int line = frames.get(i).getLineNumber();
            names.add(
                    frames.get(i).getClassName() + "." + frames.get(i).getMethodName() + (line < 0 ? "" : ":" + line));
        }
        return new Key(trace.event(), names);
    }

    private Key shared(Key key) {
        List<String> frames = new ArrayList<>(key.frames().size());
        for (String frame : key.frames()) {
            String known = frameNames.putIfAbsent(frame, frame);
            frames.add(known == null ? frame : known);
        }
        return new Key(key.event(), frames);
    }

    private static boolean isProbe(String className) {
        return className.startsWith("java.lang.Barrierscope") || className.startsWith(Stacks.class.getPackageName());
    }
}
