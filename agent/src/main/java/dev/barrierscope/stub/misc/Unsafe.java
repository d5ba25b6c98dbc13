package dev.barrierscope.stub.misc;

import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Lists only methods whose signatures are the same on every supported JDK. */
public final class Unsafe {
    private Unsafe() {}

    public static native Unsafe getUnsafe();

    public native byte getByte(@Nullable Object base, long offset);

    public native int getInt(@Nullable Object base, long offset);

    public native long getLong(@Nullable Object base, long offset);

    public native long getLongOpaque(@Nullable Object base, long offset);

    public native int getIntOpaque(@Nullable Object base, long offset);

    public native int getIntVolatile(@Nullable Object base, long offset);

    public native long getLongVolatile(@Nullable Object base, long offset);

    public native @Nullable Object getReference(Object base, long offset);

    public native @Nullable Object getReferenceVolatile(Object base, long offset);

    public native void putReference(Object base, long offset, @Nullable Object value);

    public native void putLong(@Nullable Object base, long offset, long value);

    public native boolean compareAndSetInt(@Nullable Object base, long offset, int expected, int value);

    public native int getAndAddInt(@Nullable Object base, long offset, int delta);

    public native Object allocateInstance(Class<?> type) throws InstantiationException;

    public native Class<?> defineClass(
            @Nullable String name,
            byte[] classFile,
            int offset,
            int length,
            @Nullable ClassLoader loader,
            @Nullable ProtectionDomain domain);

    public native long allocateMemory(long bytes);

    public native void freeMemory(long address);

    public native void setMemory(long address, long bytes, byte value);

    public native long objectFieldOffset(Class<?> declarer, String name);

    public native int arrayIndexScale(Class<?> arrayType);

    public native int addressSize();

    public native void loadFence();
}
