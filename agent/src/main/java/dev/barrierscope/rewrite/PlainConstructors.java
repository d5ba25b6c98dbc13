package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the straight code from a {@code new} to the end of a constructor that only fills in fields. C2 drops the barriers
 * of those stores, unless a probe branches on the way; so the probe that follows such a {@code new} waits until the
 * constructor has returned.
 */
final class PlainConstructors {
    private PlainConstructors() {}

    static boolean isConstructor(MethodNode method) {
        return method.name.equals("<init>");
    }

    /** Whether each of a class's constructors is plain, if those of its superclass are. */
    static boolean all(List<MethodNode> methods) {
        for (MethodNode method : methods) {
            // Object's constructor allocates, to register an object that has a finalizer.
            if (method.name.equals("finalize") || (isConstructor(method) && !isPlain(method))) {
                return false;
            }
        }
        return true;
    }

    /** The constructor's call, if nothing but variables, constants and fields of {@code this} come before it. */
    static @Nullable AbstractInsnNode callAfter(AbstractInsnNode allocation, MethodNode method) {
        boolean thisOnTop = false;
        for (AbstractInsnNode at = allocation.getNext(); at != null && !(at instanceof FrameNode); at = at.getNext()) {
            int opcode = at.getOpcode();
            if (callsConstructor(at)) {
                return at;
            }
            if (opcode >= 0) {
                if (!(isConstant(at) || (opcode <= ALOAD && opcode != LDC) || opcode == DUP)
                        && !(opcode == GETFIELD && thisOnTop)) {
                    return null;
                }
                thisOnTop = opcode == ALOAD && ((VarInsnNode) at).var == 0 && (method.access & ACC_STATIC) == 0;
            }
        }
        return null;
    }

    private static boolean isPlain(MethodNode constructor) {
        Faults faults = new Faults(constructor);
        for (AbstractInsnNode at = constructor.instructions.getFirst(); at != null; at = at.getNext()) {
            int opcode = at.getOpcode();
            if (opcode == RETURN) {
                return true;
            }
            boolean branches = opcode >= IFEQ && opcode != GETFIELD && opcode != PUTFIELD;
            if (opcode >= 0 && (faults.mayArise(at) || branches) && !isConstant(at) && !callsConstructor(at)) {
                return false;
            }
        }
        return false;
    }

    /** Only the first use of one of these may run other code. */
    private static boolean isConstant(AbstractInsnNode instruction) {
        return instruction.getOpcode() == GETSTATIC
                || (instruction instanceof LdcInsnNode load
                        && (load.cst instanceof Number || load.cst instanceof String));
    }

    private static boolean callsConstructor(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.name.equals("<init>");
    }
}
