package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.SALOAD;

import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds {@code new StringBuilder().append(a).append(b).toString()}, which is also what {@code a + b} was until Java 8. C2
 * fuses it into one allocation unless a probe stands inside, which would make the program allocate more.
 */
final class BuilderChains {
    static final String BUILDER = "java/lang/StringBuilder";

    /** The only ones that C2 fuses. */
    private static final Set<String> APPENDED = Set.of(
            "(Ljava/lang/String;)Ljava/lang/StringBuilder;",
            "(I)Ljava/lang/StringBuilder;",
            "(C)Ljava/lang/StringBuilder;");

    private BuilderChains() {}

    /** Whether the call is a link of such a chain. It runs no code of the application, and fails only for want of memory. */
    static boolean isLink(MethodInsnNode call) {
        return call.owner.equals(BUILDER)
                && (call.name.equals("append")
                        ? APPENDED.contains(call.desc)
                        : call.name.equals("<init>") ? call.desc.equals("()V") : call.name.equals("toString"));
    }

    /** Whether a chain starts here, with nothing between its links but reading and computing. */
    static boolean startsAt(TypeInsnNode allocation) {
        if (!allocation.desc.equals(BUILDER)) {
            return false;
        }
        for (AbstractInsnNode at = allocation.getNext(); at != null; at = at.getNext()) {
            if (at instanceof MethodInsnNode call && isLink(call)) {
                if (call.name.equals("toString")) {
                    return true;
                }
            } else if (!onlyComputes(at.getOpcode())) {
                return false;
            }
        }
        return false;
    }

    /** Labels and line numbers have no opcode; constants and loads come first among those that do. */
    private static boolean onlyComputes(int opcode) {
        return opcode <= SALOAD
                || opcode == DUP
                || (opcode >= IADD && opcode <= I2S)
                || opcode == GETFIELD
                || opcode == GETSTATIC
                || opcode == ARRAYLENGTH;
    }
}
