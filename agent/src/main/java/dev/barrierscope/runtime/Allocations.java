package dev.barrierscope.runtime;

import static dev.barrierscope.runtime.Counters.IN_PAGE;
import static dev.barrierscope.runtime.Counters.PAGE_BITS;
import static dev.barrierscope.runtime.Counters.PARAMETERS;
import static dev.barrierscope.runtime.Lanes.UNSAFE;

import dev.barrierscope.stub.annotation.DontInline;
import dev.barrierscope.stub.annotation.ForceInline;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * Probes around allocations. Each {@code before} returns a token, zero unless the TLAB is too small, that waits on the
 * operand stack for {@link #after}. An array's shape is its header's size, plus 256 times log2 of its elements' size.
 */
public final class Allocations {
    // A site's counters, from its id. The parameter of the first is the object's size or the array's shape.
    public static final int BYTES = 0;
    public static final int REFILLS = 1;
    public static final int OUTSIDE = 2;
    public static final int IDS = 3;

    // Only where the class of what is cloned is not known.
    public static final int CLONES = 3;
    public static final int CLONED_REFERENCES = 4;
    public static final int CLONE_IDS = 5;

    /** The parameter of a site whose object's size cannot be found out. */
    public static final int UNKNOWN_SIZE = -1;

    /** Each power of two has 8 buckets in the histogram of sizes. */
    public static final int SIZE_BITS = 3;

    // The second parameter of a new, and its values.
    static final int CONSTRUCTORS = 1;
    static final int PLAIN = 1;
    static final int NOT_PLAIN = 2;

    private static final long ALIGNMENT = Layout.objectAlignment;
    private static final int REFERENCE_SHAPE = Layout.referenceArrayShape;
    private static final long KLASS = Layout.klass;
    private static final long LAYOUT_HELPER = Layout.layoutHelper;

    private Allocations() {}

    /** The class is null in class files too old to have class constants. */
    @ForceInline
    public static int beforeNew(@Nullable Class<?> type, int site) {
        int size = PARAMETERS[site >>> PAGE_BITS][site & IN_PAGE];
        if (size == 0) {
            return learnSize(type, site);
        }
        if (!Tlab.READABLE) {
            return 0;
        }
        long javaThread = Lanes.javaThread();
        return UNSAFE.getLong(null, javaThread + Tlab.END) - UNSAFE.getLong(null, javaThread + Tlab.TOP) < size
                ? Tlab.arm(size, site)
                : 0;
    }

    @ForceInline
    public static int beforeArray(int length, int site) {
        return beforeBytes(arrayBytes(length, PARAMETERS[site >>> PAGE_BITS][site & IN_PAGE]), site);
    }

    @ForceInline
    public static int beforeBytes(long bytes, int site) {
        countBytes(Lanes.current(Solo.at(site)), bytes, site);
        if (!Tlab.READABLE) {
            return 0;
        }
        long javaThread = Lanes.javaThread();
        return UNSAFE.getLong(null, javaThread + Tlab.END) - UNSAFE.getLong(null, javaThread + Tlab.TOP) < bytes
                ? Tlab.arm(bytes, site)
                : 0;
    }

    /** Returns the token for a probe behind the constructor, which takes over if the class is plain. */
    @ForceInline
    public static int afterNew(int token, int site) {
        if (PARAMETERS[(site + CONSTRUCTORS) >>> PAGE_BITS][(site + CONSTRUCTORS) & IN_PAGE] == PLAIN) {
            return token;
        }
        if (token != 0) {
            Tlab.after(token, false);
        }
        return 0;
    }

    @ForceInline
    public static void after(int token) {
        if (token != 0) {
            Tlab.after(token, false);
        }
    }

    /** After {@code multianewarray}, which may need the slow path more than once. */
    @ForceInline
    public static void afterMany(int token) {
        if (token != 0) {
            Tlab.after(token, true);
        }
    }

    @ForceInline
    public static int beforeClone(@Nullable Object original, int site) {
        Lanes.put(Lanes.current() + Lane.CLONE_COUNTED, 0);
        return original == null ? 0 : Tlab.before(sizeOf(original), site);
    }

    @ForceInline
    public static void afterClone(int token, @Nullable Object copy, int site) {
        after(token);
        long lane = Lanes.current();
        // If the call reached an override, the super.clone() in there has counted the copy.
        if (copy != null && Lanes.get(lane + Lane.CLONE_COUNTED) == 0) {
            Lanes.put(lane + Lane.CLONE_COUNTED, 1);
            Counters.add(lane, site + CLONES, 1);
            if (KLASS != 0) {
                countBytes(lane, sizeOf(copy), site);
            }
            if (copy instanceof Object[] references) {
                Counters.add(lane, site + CLONED_REFERENCES, references.length);
            }
        }
    }

    @ForceInline
    public static long arrayBytes(int length, int shape) {
        long elements = length & ~(length >> 31); // A negative length is about to be refused.
        return ((shape & 255) + (elements << (shape >>> 8)) + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** The size of an array with all that it holds, if each element takes so many bytes. */
    @ForceInline
    public static long nestedBytes(long each, int length) {
        double all = arrayBytes(length, REFERENCE_SHAPE) + (double) each * (length & ~(length >> 31));
        return all < Timings.LARGEST ? (long) all : Timings.LARGEST;
    }

    static boolean isPlain(int site) {
        return Counters.parameter(site + CONSTRUCTORS) == PLAIN;
    }

    @ForceInline
    private static void countBytes(long lane, long bytes, int site) {
        Counters.add(lane, site + BYTES, bytes);
        long bucket = lane + Lane.SIZES + (long) Timings.bucket(bytes, SIZE_BITS) * Long.BYTES;
        UNSAFE.putLong(null, bucket, UNSAFE.getLong(null, bucket) + 1);
    }

    @ForceInline
    private static long sizeOf(Object object) {
        if (KLASS == 0) {
            return 0;
        }
        int helper = layoutHelper(object.getClass());
        return helper > 0
                ? helper & -8
                : arrayBytes(Array.getLength(object), ((helper >>> 16) & 255) | ((helper & 63) << 8));
    }

    /** HotSpot's summary of a class: an instance's size, or, if negative, an array's header and element sizes. */
    @ForceInline
    private static int layoutHelper(Class<?> type) {
        return UNSAFE.getInt(null, UNSAFE.getLong(type, KLASS) + LAYOUT_HELPER);
    }

    @DontInline
    private static int learnSize(@Nullable Class<?> given, int site) {
        Class<?> type = given != null ? given : Hooks.classOf(site);
        int size = type == null || KLASS == 0 ? 0 : layoutHelper(type) & -8;
        Counters.setParameter(site + CONSTRUCTORS, type != null && PlainClasses.contains(type) ? PLAIN : NOT_PLAIN);
        Counters.setParameter(site, size > 0 ? size : UNKNOWN_SIZE);
        return Tlab.before(size, site);
    }
}
