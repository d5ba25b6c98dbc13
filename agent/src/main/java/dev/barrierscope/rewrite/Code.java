package dev.barrierscope.rewrite;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A few instructions to insert beside an original one. They never branch, so the method's frames stay valid. */
final class Code {
    final AbstractInsnNode anchor;
    final boolean beforeAnchor;
    final InsnList instructions = new InsnList();

    /** The most that they take in a class file. */
    int bytes;

    private final MethodEdit edit;

    Code(AbstractInsnNode anchor, boolean beforeAnchor, MethodEdit edit) {
        this.anchor = anchor;
        this.beforeAnchor = beforeAnchor;
        this.edit = edit;
    }

    Code op(int opcode) {
        return add(new InsnNode(opcode), 1);
    }

    /** Pushes a counter's id, which stays relative to the class until the class has its range. */
    Code id(int relative) {
        IntInsnNode constant = new IntInsnNode(Opcodes.SIPUSH, relative);
        edit.idConstants.add(constant);
        return add(constant, edit.sparesConstants ? 10 : 3);
    }

    Code push(int small) {
        return add(new IntInsnNode(Opcodes.SIPUSH, small), 3);
    }

    Code classConstant(String internalName) {
        return add(new LdcInsnNode(Type.getObjectType(internalName)), 3);
    }

    Code instanceOf(String internalName) {
        return add(new TypeInsnNode(Opcodes.INSTANCEOF, internalName), 3);
    }

    Code local(int opcode, int slot) {
        return add(new VarInsnNode(opcode, slot), slot < 4 ? 1 : slot < 256 ? 2 : 4);
    }

    /** Empties a temporary local, which would otherwise keep its object alive. */
    Code clear(int slot) {
        return op(Opcodes.ACONST_NULL).local(Opcodes.ASTORE, slot);
    }

    Code call(Probe probe) {
        call(probe.owner, probe.method, probe.descriptor);
        if (Probe.OUTLINED.contains(probe)) {
            (probe == Probe.COUNT ? edit.countCalls : edit.otherCalls).add((MethodInsnNode) instructions.getLast());
        }
        return this;
    }

    Code call(String owner, String method, String descriptor) {
        return add(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, method, descriptor, false), 3);
    }

    private Code add(AbstractInsnNode instruction, int size) {
        instructions.add(instruction);
        bytes += size;
        return this;
    }
}
