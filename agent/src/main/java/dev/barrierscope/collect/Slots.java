package dev.barrierscope.collect;

import dev.barrierscope.model.Op;
import dev.barrierscope.rewrite.ProbedSite;
import dev.barrierscope.rewrite.SiteRegistry;
import dev.barrierscope.runtime.Counters;
import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.ArrayLayout;
import org.jspecify.annotations.Nullable;

/** Works out which reference in which object a sampled access is about to touch. Where that is not certain, it says so. */
final class Slots {
    static final long NONE = Fields.NOT_FOUND;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final String HANDLES = "java.lang.invoke.VarHandleReferences$";

    private final SiteRegistry registry;
    private final @Nullable Fields fields;
    private final @Nullable Class<?> arrayHandle = jdkClass(HANDLES + "Array");
    private final @Nullable Class<?> sunUnsafe = jdkClass("sun.misc.Unsafe");
    private final @Nullable FieldHandle fieldHandle =
            FieldHandle.of(HANDLES + "FieldInstanceReadOnly", "receiverType", "fieldOffset");
    private final @Nullable FieldHandle updater = FieldHandle.of(
            "java.util.concurrent.atomic.AtomicReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl",
            "tclass",
            "offset");

    /** Without fields, only array elements are found. */
    Slots(SiteRegistry registry, @Nullable Fields fields) {
        this.registry = registry;
        this.fields = fields;
    }

    /** The offset in the holder, or {@link #NONE} if it is unknown or the access is going to throw. */
    long offset(@Nullable Object handle, Object holder, long position, int site) {
        if (handle == null) {
            return holder instanceof Object[] array ? element(array, position) : field(holder, site);
        }
        Class<?> kind = handle.getClass();
        if (kind == Unsafe.class || kind == sunUnsafe) {
            return position; // The program is about to use it for a reference itself.
        }
        if (kind == arrayHandle) {
            return holder instanceof Object[] array ? element(array, position) : NONE;
        }
        if (fieldHandle != null && fieldHandle.type.isInstance(handle)) {
            return fieldHandle.offset(handle, holder);
        }
        return updater != null && updater.type.isInstance(handle) ? updater.offset(handle, holder) : NONE;
    }

    private static long element(Object[] array, long index) {
        return index >= 0 && index < array.length ? ArrayLayout.referenceOffset(index) : NONE;
    }

    private long field(Object holder, int id) {
        int offset = Counters.parameter(id);
        if (offset != 0) {
            return offset;
        }
        SiteRegistry.Lookup lookup = registry.lookup(id);
        ProbedSite site = lookup == null ? null : lookup.site();
        if (fields == null || site == null || site.target == null || site.field == null) {
            return NONE;
        }
        offset = site.op == Op.GETSTATIC || site.op == Op.PUTSTATIC
                ? fields.ofStatic((Class<?>) holder, site.field, site.target.descriptor())
                : fields.ofInstance(holder.getClass(), site.target.owner(), site.field, site.target.descriptor());
        Counters.setParameter(id, offset);
        return offset;
    }

    private static @Nullable Class<?> jdkClass(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** A kind of handle to an instance field, and where it keeps the holder's class and the field's offset. */
    private record FieldHandle(Class<?> type, long holderType, long fieldOffset) {
        static @Nullable FieldHandle of(String name, String holderType, String fieldOffset) {
            Class<?> type = jdkClass(name);
            try {
                return type == null
                                || type.getDeclaredField(holderType).getType() != Class.class
                                || type.getDeclaredField(fieldOffset).getType() != long.class
                        ? null
                        : new FieldHandle(
                                type,
                                UNSAFE.objectFieldOffset(type, holderType),
                                UNSAFE.objectFieldOffset(type, fieldOffset));
            } catch (NoSuchFieldException e) {
                return null;
            }
        }

        long offset(Object handle, Object holder) {
            return UNSAFE.getReference(handle, holderType) instanceof Class<?> wanted && wanted.isInstance(holder)
                    ? UNSAFE.getLong(handle, fieldOffset)
                    : NONE;
        }
    }
}
