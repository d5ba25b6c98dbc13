package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;

import dev.barrierscope.model.Op;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** A call that loads or stores through a {@code VarHandle}, {@code Unsafe} or a field updater. */
final class HandleCall {
    private static final String UPDATERS = "java/util/concurrent/atomic/Atomic";

    final Op op;
    final Type value;

    /** Atomic updates cannot: whether they store at all is decided later. */
    final boolean canBeSampled;

    private final Type[] arguments;

    /** How many leading arguments say where the value is: none, a holder, or a holder and a position. */
    private final int coordinates;

    private HandleCall(Op op, Type value, Type[] arguments, boolean plain) {
        this.op = op;
        this.value = value;
        this.arguments = arguments;
        this.coordinates = arguments.length - (op == Op.HANDLESTORE ? 1 : 0);
        this.canBeSampled = plain
                && coordinates <= 2
                && (coordinates < 1 || isReference(arguments[0]))
                && (coordinates < 2 || arguments[1].getSort() == Type.INT || arguments[1].getSort() == Type.LONG);
    }

    static @Nullable HandleCall of(String caller, MethodInsnNode call) {
        if (call.getOpcode() != INVOKEVIRTUAL) {
            return null;
        }
        String name = call.name;
        boolean unsafe = isUnsafe(call.owner);
        if (unsafe) {
            // An updater's own call of Unsafe is the access that its caller has counted.
            boolean inUpdater = caller.startsWith(UPDATERS) && caller.contains("FieldUpdater$");
            if (inUpdater || !call.desc.startsWith("(Ljava/lang/Object;J")) {
                return null;
            }
        } else if (call.owner.startsWith(UPDATERS) && call.owner.endsWith("FieldUpdater")) {
            if (call.desc.contains("Ljava/util/function/")) {
                return null; // These loop over get and weakCompareAndSet, which are counted in there.
            }
        } else if (!call.owner.equals("java/lang/invoke/VarHandle")) {
            return null;
        }

        Type[] arguments = Type.getArgumentTypes(call.desc);
        Type result = Type.getReturnType(call.desc);
        if (name.startsWith("compareAnd")
                || name.startsWith("weakCompareAnd")
                || name.startsWith("getAnd")
                || name.endsWith("AndGet")) {
            // An updater's increment has no argument for the value.
            Type value = name.contains("crement")
                    ? result
                    : arguments.length == 0 ? Type.VOID_TYPE : arguments[arguments.length - 1];
            return value.getSort() == Type.VOID ? null : new HandleCall(Op.HANDLESTORE, value, arguments, false);
        }
        if (unsafe ? name.startsWith("put") : (name.startsWith("set") || name.equals("lazySet"))) {
            // The last argument of an unaligned put may be its byte order.
            return arguments.length == 0
                    ? null
                    : new HandleCall(Op.HANDLESTORE, arguments[unsafe ? 2 : arguments.length - 1], arguments, true);
        }
        boolean isLoad = name.startsWith("get") && !name.equals("getClass") && result.getSort() != Type.VOID;
        return isLoad ? new HandleCall(Op.HANDLELOAD, result, arguments, true) : null;
    }

    static boolean isUnsafe(String owner) {
        return owner.equals("jdk/internal/misc/Unsafe") || owner.equals("sun/misc/Unsafe");
    }

    boolean hasPosition() {
        return coordinates == 2;
    }

    /** Shows the handle and the call's arguments to a sampling probe. The handle stays where it is on the stack. */
    void sample(MethodEdit edit, MethodInsnNode call, int id, Probe probe) {
        Code code = edit.before(call);
        for (int i = arguments.length - 1; i >= 0; i--) {
            code.local(arguments[i].getOpcode(ISTORE), slot(edit, i));
        }
        code.op(DUP);
        if (coordinates == 0) {
            code.op(ACONST_NULL);
        } else {
            code.local(ALOAD, slot(edit, 0));
        }
        if (!hasPosition()) {
            code.op(LCONST_0);
        } else if (arguments[1].getSort() == Type.INT) {
            code.local(ILOAD, slot(edit, 1)).op(I2L);
        } else {
            code.local(arguments[1].getOpcode(ILOAD), slot(edit, 1));
        }
        if (op == Op.HANDLESTORE) {
            code.local(ALOAD, slot(edit, coordinates));
        }
        code.id(id).call(probe);
        for (int i = 0; i < arguments.length; i++) {
            code.local(arguments[i].getOpcode(ILOAD), slot(edit, i));
            if (isReference(arguments[i])) {
                code.clear(slot(edit, i));
            }
        }
    }

    private static int slot(MethodEdit edit, int argument) {
        return edit.temporary(2 * argument);
    }

    private static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }
}
