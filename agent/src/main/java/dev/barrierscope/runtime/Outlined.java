package dev.barrierscope.runtime;

import dev.barrierscope.stub.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** The common probes as real calls, for methods with so many that the compilers would give up on them inlined. */
public final class Outlined {
    private Outlined() {}

    @DontInline
    public static void count(int id) {
        Counters.count(id);
    }

    @DontInline
    public static int before(long queues, int site, boolean ofNull) {
        return Queues.before(queues, site, ofNull);
    }

    @DontInline
    public static int after(long queues, int token, int site, boolean ofNull) {
        return Queues.after(queues, token, site, ofNull);
    }

    @DontInline
    public static int beforeNew(@Nullable Class<?> type, int site) {
        return Allocations.beforeNew(type, site);
    }

    @DontInline
    public static int beforeArray(int length, int site) {
        return Allocations.beforeArray(length, site);
    }

    @DontInline
    public static void load(@Nullable Object holder, int site) {
        Samples.load(holder, site);
    }

    @DontInline
    public static void arrayLoad(@Nullable Object array, int index, int site) {
        Samples.arrayLoad(array, index, site);
    }

    @DontInline
    public static void store(@Nullable Object holder, @Nullable Object value, int site) {
        Samples.store(holder, value, site);
    }

    @DontInline
    public static @Nullable Object arrayStore(@Nullable Object value, @Nullable Object array, int index, int site) {
        return Samples.arrayStore(value, array, index, site);
    }

    @DontInline
    public static void afterStore() {
        Samples.afterStore();
    }
}
