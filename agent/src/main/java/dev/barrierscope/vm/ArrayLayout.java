package dev.barrierscope.vm;

import dev.barrierscope.stub.misc.Unsafe;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Where arrays keep their elements in this JVM. */
public final class ArrayLayout {
    private static final Map<Character, Class<?>> TYPES = Map.of(
            'L',
            Object[].class,
            'Z',
            boolean[].class,
            'B',
            byte[].class,
            'C',
            char[].class,
            'S',
            short[].class,
            'I',
            int[].class,
            'J',
            long[].class,
            'F',
            float[].class,
            'D',
            double[].class);

    public static final int REFERENCE_BASE = base(Object[].class);
    public static final int REFERENCE_BYTES = Unsafe.getUnsafe().arrayIndexScale(Object[].class);

    private ArrayLayout() {}

    /** The offset of the first element. */
    public static int base(Class<?> arrayType) {
        try {
            // It returns an int up to JDK 24 and a long since, so it cannot be linked to.
            Method method = Unsafe.class.getMethod("arrayBaseOffset", Class.class);
            return ((Number) method.invoke(Unsafe.getUnsafe(), arrayType)).intValue();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Unsafe.arrayBaseOffset", e);
        }
    }

    /** For each element descriptor, with {@code L} for references: the base, plus 256 times log2 of an element's size. */
    public static Map<Character, Integer> shapes() {
        Map<Character, Integer> shapes = new HashMap<>();
        for (Map.Entry<Character, Class<?>> type : TYPES.entrySet()) {
            int shift = Integer.numberOfTrailingZeros(Unsafe.getUnsafe().arrayIndexScale(type.getValue()));
            shapes.put(type.getKey(), base(type.getValue()) | (shift << 8));
        }
        return shapes;
    }

    public static long referenceOffset(long index) {
        return REFERENCE_BASE + index * REFERENCE_BYTES;
    }
}
