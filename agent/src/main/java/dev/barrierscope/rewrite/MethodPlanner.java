package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Walks a method once, and has each site's probes and the method's counters planned. */
final class MethodPlanner {
    private final MethodEdit edit;
    private final AccessProbes accesses;
    private final AllocationProbes allocations;
    private final CopyProbes copies;

    private MethodPlanner(MethodEdit edit) {
        this.edit = edit;
        this.accesses = new AccessProbes(edit);
        this.allocations = new AllocationProbes(edit);
        this.copies = new CopyProbes(edit, allocations);
    }

    static void plan(MethodEdit edit, QuietCalls calls) {
        new MethodPlanner(edit).walk(new Runs(edit.method, calls));
    }

    private void walk(Runs runs) {
        for (AbstractInsnNode at = edit.method.instructions.getFirst(); at != null; at = at.getNext()) {
            int opcode = at.getOpcode();
            if (at instanceof LineNumberNode number) {
                edit.line = number.line;
            }
            // A frame drops the probes' locals, and may stand where nothing jumps to.
            boolean merges = (at instanceof LabelNode label && runs.label(label)) || at instanceof FrameNode;
            if (merges || mayMoveQueues(opcode)) {
                accesses.forgetQueues();
            }
            if (opcode >= 0) {
                runs.add(at, site(at, opcode));
            }
        }
        CounterPlacement.place(edit, runs);
    }

    /** Most opcodes from {@code goto} on may run other code or allocate, and so may {@code ldc}. */
    private static boolean mayMoveQueues(int opcode) {
        return switch (opcode) {
            case GETFIELD, PUTFIELD, ARRAYLENGTH, IFNULL, IFNONNULL -> false;
            default -> opcode == LDC || opcode >= GOTO;
        };
    }

    /** Plans the instruction's own probes, and returns its site if each execution is to be counted. */
    private @Nullable ProbedSite site(AbstractInsnNode at, int opcode) {
        if (opcode < GETSTATIC) {
            boolean isElement = (opcode >= IALOAD && opcode <= SALOAD) || (opcode >= IASTORE && opcode <= SASTORE);
            return isElement ? accesses.element(at) : null;
        }
        if (at instanceof FieldInsnNode access) {
            return accesses.field(access);
        }
        if (at instanceof MethodInsnNode call) {
            ProbedSite handle = accesses.handle(call);
            return handle != null ? handle : copies.call(call);
        }
        if (at instanceof MultiANewArrayInsnNode arrays) {
            return allocations.arrays(arrays);
        }
        if (opcode == NEW) {
            return allocations.object((TypeInsnNode) at);
        }
        return opcode == NEWARRAY || opcode == ANEWARRAY ? allocations.array(at) : null;
    }
}
