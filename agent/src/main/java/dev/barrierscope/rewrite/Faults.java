package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Tells which instructions cannot throw, in one pass and with no fixed point: it follows the top of the operand stack,
 * and knows which locals are not null since the last branch target. What it does not understand may throw.
 */
final class Faults {
    private static final int OTHER = 0;
    private static final int BITS_PER_VALUE = 6;
    private static final int MASK = (1 << BITS_PER_VALUE) - 1;

    /** Bit 1 if the method has a {@code this} that it never overwrites. */
    private final long always;

    /** The top values, the topmost in the lowest bits: one more than the local that each came from, or OTHER. */
    private long stack;

    /** By the same numbers. */
    private long notNull;

    Faults(MethodNode method) {
        boolean keepsThis = (method.access & ACC_STATIC) == 0;
        for (AbstractInsnNode at = method.instructions.getFirst(); keepsThis && at != null; at = at.getNext()) {
            keepsThis = at.getOpcode() != ASTORE || ((VarInsnNode) at).var != 0;
        }
        always = keepsThis ? 1L << 1 : 0;
        forget();
    }

    /** Control may arrive from elsewhere. */
    void forget() {
        stack = 0;
        notNull = always;
    }

    /** Call it for each instruction in turn. */
    boolean mayArise(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode == NOP || opcode == IINC || opcode == GOTO) {
            return false;
        } else if (opcode == ALOAD) {
            int local = ((VarInsnNode) instruction).var;
            push(local < MASK ? local + 1 : OTHER);
        } else if (opcode < ALOAD) { // Constants and the other loads.
            push(OTHER);
            return opcode == LDC && !(((LdcInsnNode) instruction).cst instanceof Number);
        } else if (opcode >= ISTORE && opcode <= ASTORE) {
            int local = ((VarInsnNode) instruction).var;
            notNull &= local < MASK ? ~(1L << (local + 1)) : -1;
            stack = 0; // It may hold the local's old value.
        } else if (opcode == DUP) {
            push((int) stack & MASK);
        } else if (opcode == GETSTATIC) {
            push(OTHER);
            return true;
        } else if (opcode == GETFIELD) {
            boolean mayBeNull = dereference(pop());
            push(OTHER);
            return mayBeNull;
        } else if (opcode == PUTFIELD) {
            pop();
            return dereference(pop());
        } else if (opcode >= IADD && opcode <= DCMPG) {
            boolean unary = (opcode >= INEG && opcode <= DNEG) || (opcode >= I2L && opcode <= I2S);
            stack >>>= unary ? 0 : BITS_PER_VALUE; // The result takes the place of a number, which is OTHER too.
            return opcode == IDIV || opcode == LDIV || opcode == IREM || opcode == LREM;
        } else {
            if (opcode == IFNULL) {
                dereference(pop()); // For the code that follows.
            }
            stack = 0;
            return !((opcode > DCMPG && opcode < GOTO)
                    || opcode == TABLESWITCH
                    || opcode == LOOKUPSWITCH
                    || opcode == IFNULL
                    || opcode == IFNONNULL);
        }
        return false;
    }

    /** Returns whether the value may be null; afterwards it is known not to be. */
    private boolean dereference(int value) {
        boolean mayBeNull = value == OTHER || (notNull & (1L << value)) == 0;
        notNull |= 1L << value;
        return mayBeNull;
    }

    private void push(int value) {
        stack = ((stack << BITS_PER_VALUE) | value) & ((1L << (10 * BITS_PER_VALUE)) - 1);
    }

    private int pop() {
        int value = (int) stack & MASK;
        stack >>>= BITS_PER_VALUE;
        return value;
    }
}
