package dev.barrierscope.vm;

import dev.barrierscope.stub.misc.Unsafe;

/** Reads the JVM's own memory. A wrong address ends the JVM, so pass only what its tables vouch for. */
public final class Memory {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Memory() {}

    public static byte byteAt(long address) {
        return UNSAFE.getByte(null, address);
    }

    public static int intAt(long address) {
        return UNSAFE.getInt(null, address);
    }

    /** Also reads a pointer or a {@code size_t}: the tables are only used on 64-bit JVMs. */
    public static long longAt(long address) {
        return UNSAFE.getLong(null, address);
    }

    /** The address of a platform thread's {@code JavaThread}, which is valid only while the thread cannot end. */
    public static long javaThread(Thread thread) {
        return UNSAFE.getLongVolatile(thread, UNSAFE.objectFieldOffset(Thread.class, "eetop"));
    }

    /** The ASCII text at an address, up to its NUL. */
    public static String textAt(long address) {
        StringBuilder text = new StringBuilder();
        // Whole aligned words: an interpreted read is a native call, and a word never crosses a page.
        for (long at = address; ; ) {
            long word = longAt(at & ~7L) >>> ((at & 7) * 8);
            do {
                if ((word & 0xFF) == 0) {
                    return text.toString();
                }
                text.append((char) (word & 0xFF));
                word >>>= 8;
            } while ((++at & 7) != 0);
        }
    }
}
