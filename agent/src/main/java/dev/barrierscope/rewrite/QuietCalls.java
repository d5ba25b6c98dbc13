package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The calls that need not end a run: their callee is known, always returns and throws nothing. Only the JVM can raise an
 * exception at them, for a null or an index, as it can at an access.
 */
final class QuietCalls {
    private static final Set<String> OF_OBJECT = Set.of("<init>", "getClass");
    private static final Set<String> OF_STRING = Set.of("length", "isEmpty", "hashCode", "equals");
    private static final Set<String> OF_SYSTEM =
            Set.of("arraycopy", "nanoTime", "currentTimeMillis", "identityHashCode");
    private static final Set<String> OF_NUMBERS = Set.of(
            "min",
            "max",
            "abs",
            "sqrt",
            "compare",
            "bitCount",
            "numberOfLeadingZeros",
            "numberOfTrailingZeros",
            "rotateLeft",
            "rotateRight",
            "intValue",
            "longValue");

    private final String owner;

    /** Names and descriptors of the class's own getters and the like that cannot be overridden. */
    private final Set<String> own = new HashSet<>();

    QuietCalls(String owner, int classAccess, List<MethodNode> methods) {
        this.owner = owner;
        for (MethodNode method : methods) {
            boolean bound =
                    (classAccess & ACC_FINAL) != 0 || (method.access & (ACC_PRIVATE | ACC_STATIC | ACC_FINAL)) != 0;
            if (bound && (method.access & ACC_SYNCHRONIZED) == 0 && isPlain(method)) {
                own.add(method.name + method.desc);
            }
        }
    }

    boolean isQuiet(MethodInsnNode call) {
        return switch (call.owner) {
            case "java/lang/Object" -> OF_OBJECT.contains(call.name);
            case "java/lang/String" -> OF_STRING.contains(call.name);
            case BuilderChains.BUILDER -> BuilderChains.isLink(call);
            case "java/lang/System" -> OF_SYSTEM.contains(call.name);
            case "java/lang/Math", "java/lang/Integer", "java/lang/Long" -> OF_NUMBERS.contains(call.name);
            default -> !own.isEmpty() && call.owner.equals(owner) && own.contains(call.name + call.desc);
        };
    }

    /** Whether the method reaches a return in a straight line that cannot throw. */
    private static boolean isPlain(MethodNode method) {
        if (method.instructions.size() > 24) {
            return false;
        }
        Faults faults = new Faults(method);
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
            int opcode = at.getOpcode();
            if (opcode >= IRETURN && opcode <= RETURN) {
                return true;
            }
            boolean branches = at.getType() == AbstractInsnNode.JUMP_INSN
                    || at.getType() == AbstractInsnNode.TABLESWITCH_INSN
                    || at.getType() == AbstractInsnNode.LOOKUPSWITCH_INSN;
            if (opcode >= 0 && (branches || faults.mayArise(at))) {
                return false;
            }
        }
        return false;
    }
}
