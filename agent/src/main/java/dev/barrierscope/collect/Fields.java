package dev.barrierscope.collect;

import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the offset of the field that an instruction names. It asks the JVM's linker: reflection would load the types of
 * all the class's fields, and a name alone could find a primitive field, which must never be read as a reference.
 */
final class Fields {
    static final int NOT_FOUND = -1;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int TRUSTED_LOOKUP = -1;

    /** After 15 calls JDK 17's reflection makes a class loader, which must not happen on an application thread. */
    private static final int WARM_UP_ROUNDS = 20;

    private final Constructor<?> newMember;
    private final long memberType;
    private final Method resolve;
    private final Method instanceOffset;
    private final Method staticOffset;

    Fields(Vm vm) throws MissingSymbol {
        vm.access().open("java.base", "java.lang.invoke");
        try {
            Class<?> member = Class.forName("java.lang.invoke.MemberName");
            Class<?> linker = Class.forName("java.lang.invoke.MethodHandleNatives");
            newMember = member.getDeclaredConstructor(Class.class, String.class, Class.class, byte.class);
            memberType = UNSAFE.objectFieldOffset(
                    member, member.getDeclaredField("type").getName());
            resolve = linker.getDeclaredMethod("resolve", member, Class.class, int.class, boolean.class);
            instanceOffset = linker.getDeclaredMethod("objectFieldOffset", member);
            staticOffset = linker.getDeclaredMethod("staticFieldOffset", member);
            AccessibleObject.setAccessible(
                    new AccessibleObject[] {newMember, resolve, instanceOffset, staticOffset}, true);
        } catch (ReflectiveOperationException e) {
            throw new MissingSymbol("this JVM has no " + e.getMessage());
        }
        for (int i = 0; i < WARM_UP_ROUNDS; i++) {
            if (offset(Fields.class, "resolve", Method.class.descriptorString(), false)
                            != UNSAFE.objectFieldOffset(Fields.class, "resolve")
                    || offset(Fields.class, "UNSAFE", Unsafe.class.descriptorString(), true) == NOT_FOUND) {
                throw new MissingSymbol("the self-check of field offsets failed");
            }
        }
    }

    /** For an instruction that names this owner and is about to access a field of an object of this class. */
    int ofInstance(Class<?> holder, String owner, String name, String descriptor) {
        String ownerName = owner.replace('/', '.');
        for (@Nullable Class<?> type = holder; type != null; type = type.getSuperclass()) {
            if (type.getName().equals(ownerName)) {
                return offset(type, name, descriptor, false);
            }
        }
        return NOT_FOUND;
    }

    /** In the owner's {@code Class} object. An inherited field is in another, and is not found. */
    int ofStatic(Class<?> owner, String name, String descriptor) {
        return offset(owner, name, descriptor, true);
    }

    private int offset(Class<?> owner, String name, String descriptor, boolean isStatic) {
        try {
            int kind = isStatic ? MethodHandleInfo.REF_getStatic : MethodHandleInfo.REF_getField;
            Object wanted = newMember.newInstance(owner, name, Object.class, (byte) kind);
            UNSAFE.putReference(wanted, memberType, descriptor);
            Member found = (Member) resolve.invoke(null, wanted, null, TRUSTED_LOOKUP, true);
            if (found == null
                    || Modifier.isStatic(found.getModifiers()) != isStatic
                    || (isStatic && found.getDeclaringClass() != owner)) {
                return NOT_FOUND;
            }
            return ((Long) (isStatic ? staticOffset : instanceOffset).invoke(null, found)).intValue();
        } catch (ReflectiveOperationException e) {
            return NOT_FOUND;
        }
    }
}
