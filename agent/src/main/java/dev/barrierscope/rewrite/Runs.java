package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.barrierscope.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Cuts a method into {@link Run}s as its instructions go by. */
final class Runs {
    /** In the order of the code. */
    final List<Run> all = new ArrayList<>();

    boolean usesMonitors;

    private final Map<LabelNode, Run> byLabel = new HashMap<>();
    private final QuietCalls calls;
    private final Faults faults;
    private @Nullable Run current;

    /** The run that falls through to the next instruction, if that begins a new one. */
    private @Nullable Run previous;

    private int lastWithCall = -1;

    Runs(MethodNode method, QuietCalls calls) {
        this.calls = calls;
        this.faults = new Faults(method);
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            at(block.handler).enteredFromOutside = true;
        }
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
            if (at instanceof JumpInsnNode jump) {
                at(jump.label);
            } else if (at instanceof TableSwitchInsnNode || at instanceof LookupSwitchInsnNode) {
                for (LabelNode label : cases(at)) {
                    at(label);
                }
            }
        }
    }

    /** Returns whether control may arrive here from elsewhere. */
    boolean label(LabelNode label) {
        Run target = byLabel.get(label);
        if (target != null) {
            previous = current != null ? current : previous;
            begin(target);
            faults.forget();
        }
        return target != null;
    }

    void add(AbstractInsnNode instruction, @Nullable ProbedSite site) {
        Run run = current != null ? current : begin(new Run());
        run.first = run.first == null ? instruction : run.first;
        if (site != null) {
            run.firstSite = run.firstSite == null ? instruction : run.firstSite;
            run.sites.add(site);
            if (site.op.isAllocation() || (site.op.isStore() && site.type.equals(Site.REFERENCE))) {
                lastWithCall = run.position; // On its slow path.
            }
        }
        run.passesThrough &= !faults.mayArise(instruction);

        int opcode = instruction.getOpcode();
        if (opcode < IFEQ) {
            return;
        }
        if (instruction instanceof JumpInsnNode jump) {
            jump(run, jump.label);
            end(opcode == GOTO ? null : run);
            if (opcode == JSR) {
                at(jump.label).enteredFromOutside = true;
                run.passesThrough = false;
                faults.forget();
            }
        } else if (instruction instanceof TableSwitchInsnNode || instruction instanceof LookupSwitchInsnNode) {
            for (LabelNode label : cases(instruction)) {
                jump(run, label);
            }
            end(null);
        } else if ((opcode >= RET && opcode <= RETURN) || opcode == ATHROW) {
            run.passesThrough = false;
            end(null);
        } else if (opcode == MONITORENTER
                || opcode == INVOKEDYNAMIC
                || (instruction instanceof MethodInsnNode call && !calls.isQuiet(call))) {
            usesMonitors |= opcode == MONITORENTER;
            lastWithCall = run.position;
            end(run);
        }
    }

    private void jump(Run from, LabelNode label) {
        Run target = at(label);
        from.leadsTo(target);
        from.passesThrough &= target.position < 0; // A loop may never end.
        for (int i = target.position; i > lastWithCall && i <= from.position; i++) {
            all.get(i).inTightLoop = true;
        }
    }

    private Run begin(Run run) {
        run.position = all.size();
        run.enteredFromOutside |= all.isEmpty();
        all.add(run);
        if (previous != null) {
            previous.leadsTo(run);
        }
        previous = null;
        current = run;
        return run;
    }

    private void end(@Nullable Run fallsThrough) {
        previous = fallsThrough;
        current = null;
    }

    private Run at(LabelNode label) {
        Run run = byLabel.get(label);
        if (run == null) {
            run = new Run();
            byLabel.put(label, run);
        }
        return run;
    }

    private static List<LabelNode> cases(AbstractInsnNode instruction) {
        List<LabelNode> labels = new ArrayList<>();
        if (instruction instanceof TableSwitchInsnNode table) {
            labels.addAll(table.labels);
            labels.add(table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            labels.addAll(lookup.labels);
            labels.add(lookup.dflt);
        }
        return labels;
    }
}
