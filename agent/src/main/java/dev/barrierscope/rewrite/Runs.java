package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** One counter for each straight run. */
final class Runs {
    private final MethodEdit edit;
    private final Set<LabelNode> targets = new HashSet<>();
    private int @Nullable [] counter;

    Runs(MethodEdit edit) {
        this.edit = edit;
        for (TryCatchBlockNode block : edit.method.tryCatchBlocks) {
            targets.add(block.handler);
        }
        for (AbstractInsnNode at = edit.method.instructions.getFirst(); at != null; at = at.getNext()) {
            if (at instanceof JumpInsnNode jump) {
                targets.add(jump.label);
            } else if (at instanceof TableSwitchInsnNode table) {
                targets.add(table.dflt);
                targets.addAll(table.labels);
            } else if (at instanceof LookupSwitchInsnNode lookup) {
                targets.add(lookup.dflt);
                targets.addAll(lookup.labels);
            }
        }
    }

    boolean startsAt(AbstractInsnNode at) {
        boolean starts = at instanceof LabelNode && targets.contains(at);
        if (starts) {
            counter = null;
        }
        return starts;
    }

    void add(AbstractInsnNode at, @Nullable ProbedSite site) {
        if (site != null) {
            if (counter == null) {
                counter = new int[] {edit.ids(1)};
                edit.before(at).id(counter[0]).call(Probe.COUNT);
            }
            site.terms = counter;
        }
        int opcode = at.getOpcode();
        if ((opcode >= IFEQ && opcode <= RETURN)
                || opcode == IFNULL
                || opcode == IFNONNULL
                || opcode == ATHROW
                || opcode == MONITORENTER
                || opcode == INVOKEDYNAMIC
                || (at instanceof MethodInsnNode call
                        && !(call.name.equals("<init>") && call.owner.equals("java/lang/Object")))) {
            counter = null;
        }
    }

    void placeCounters() {}
}
