package dev.barrierscope.vm;

import dev.barrierscope.stub.misc.Unsafe;

/** Leaves a value where rewritten code of the JDK finds it. It needs no permission, unlike reflection. */
public final class BootField {
    private BootField() {}

    /** Defines a class with the boot loader, and sets its static field. For JDK 25 and earlier. */
    public static void define(byte[] classFile, String field, Object value) {
        Unsafe unsafe = Unsafe.getUnsafe();
        Class<?> holder = unsafe.defineClass(null, classFile, 0, classFile.length, null, null);
        unsafe.putReference(holder, unsafe.objectFieldOffset(holder, field), value);
    }
}
