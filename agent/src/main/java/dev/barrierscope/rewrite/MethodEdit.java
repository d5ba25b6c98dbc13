package dev.barrierscope.rewrite;

import dev.barrierscope.model.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The changes planned for one method. Nothing is touched until {@link #apply}, so a plan that is too big can be dropped. */
final class MethodEdit {
    /** The most that any probe pushes. */
    private static final int EXTRA_STACK = 8;

    /** HotSpot compiles no method that is longer. */
    private static final int JIT_LIMIT = 8000;

    private static final int CLASS_FILE_LIMIT = 65_535;

    // C1 inlines every probe, and runs out of registers at about four times these numbers.
    private static final int MOST_INLINED_COUNTS = 200;
    private static final int MOST_INLINED_OTHERS = 80;

    private static final int SHORT_BITS = 15;

    final String owner;
    final MethodNode method;
    final ProbePlan plan;
    final boolean hasClassConstants;

    /** Whether each branch target has a frame. */
    final boolean hasFrames;

    final List<ProbedSite> sites = new ArrayList<>();

    /** Pairs of an id and the value that its probe is to find. */
    final List<int[]> parameters = new ArrayList<>();

    /** Counters that are never to take their lane for a constant. */
    final List<Integer> sharedIds = new ArrayList<>();

    /** The line that the instruction being planned is on. */
    int line = ProbedSite.NO_LINE;

    /** Whether large ids are computed, because the class has no room for more constants. */
    boolean sparesConstants;

    // What the planned code leaves to be settled when it is applied.
    final List<IntInsnNode> idConstants = new ArrayList<>();
    final List<MethodInsnNode> countCalls = new ArrayList<>();
    final List<MethodInsnNode> otherCalls = new ArrayList<>();

    private final ProbedSite.Method place;
    private final List<Code> insertions = new ArrayList<>();
    private final int firstId;
    private int nextId;
    private int temporaries;
    private @Nullable ValueTypes types;

    MethodEdit(String owner, String className, int version, MethodNode method, ProbePlan plan, int firstId) {
        this.owner = owner;
        this.method = method;
        this.plan = plan;
        this.hasClassConstants = (version & 0xFFFF) >= Opcodes.V1_5;
        this.hasFrames = (version & 0xFFFF) >= Opcodes.V1_7;
        this.firstId = firstId;
        this.place = new ProbedSite.Method(className, method.name, method.desc);
        this.nextId = firstId;
    }

    ProbedSite site(Op op, String type, @Nullable String field) {
        ProbedSite site = new ProbedSite(place, sites.size(), line, op, type, field);
        sites.add(site);
        return site;
    }

    /** Gives a site its own counters, and returns the first. */
    int details(ProbedSite site, ProbedSite.Detail detail) {
        site.detail = detail;
        site.details = ids(detail.ids);
        return site.details;
    }

    /** Reserves consecutive counters and returns the first. */
    int ids(int count) {
        nextId += count;
        return nextId - count;
    }

    int nextId() {
        return nextId;
    }

    void shareAllIds() {
        for (int id = firstId; id < nextId; id++) {
            sharedIds.add(id);
        }
    }

    /** The slot of a local that the method does not use; it must not be live across a branch target. */
    int temporary(int number) {
        temporaries = Math.max(temporaries, number + 2);
        return method.maxLocals + number;
    }

    /** Code to run before the instruction, after any planned earlier. */
    Code before(AbstractInsnNode instruction) {
        return insertion(instruction, true);
    }

    /** Code to run before the instruction and all else that is planned before it. */
    Code first(AbstractInsnNode instruction) {
        Code code = new Code(instruction, true, this);
        insertions.add(0, code);
        return code;
    }

    /** Code to run after the instruction, before any planned earlier. */
    Code after(AbstractInsnNode instruction) {
        return insertion(instruction, false);
    }

    ValueTypes types() {
        if (types == null) {
            types = new ValueTypes(owner, method);
        }
        return types;
    }

    /** Why the planned method would not work as the original does, or null. */
    @Nullable
    String obstacle(int originalBytes) {
        int bytes = originalBytes;
        for (Code code : insertions) {
            bytes += code.bytes;
        }
        if (bytes > JIT_LIMIT - 1000) {
            for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
                boolean isSwitch = at.getOpcode() == Opcodes.TABLESWITCH || at.getOpcode() == Opcodes.LOOKUPSWITCH;
                bytes += isSwitch ? 3 : 0; // Its padding may grow.
            }
        }
        if (originalBytes <= JIT_LIMIT && bytes > JIT_LIMIT && !isTable()) {
            return "would pass the JIT's size limit";
        }
        if (bytes > CLASS_FILE_LIMIT) {
            return ClassRewriter.TOO_MUCH_CODE;
        }
        if (method.maxStack + EXTRA_STACK > CLASS_FILE_LIMIT || method.maxLocals + temporaries > CLASS_FILE_LIMIT) {
            return "would pass the class file's size limit for the stack or the locals";
        }
        return null;
    }

    /** A static initializer or a resource bundle's contents, without a jump. It runs once, so it is never compiled. */
    private boolean isTable() {
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
            if (at instanceof JumpInsnNode) {
                return false;
            }
        }
        return method.name.equals("<clinit>")
                || (method.name.equals("getContents") && method.desc.equals("()[[Ljava/lang/Object;"));
    }

    void apply(int firstIdOfClass) {
        for (Code code : insertions) {
            if (!code.beforeAnchor) {
                method.instructions.insert(code.anchor, code.instructions);
            } else if (code.anchor.getOpcode() == Opcodes.NEW) {
                insertBeforeNew(code);
            } else {
                method.instructions.insertBefore(code.anchor, code.instructions);
            }
        }
        for (IntInsnNode constant : idConstants) {
            constant.operand += firstIdOfClass;
            if (constant.operand > Short.MAX_VALUE) {
                method.instructions.insertBefore(constant, largeId(constant.operand));
                method.instructions.remove(constant);
            }
        }
        outline(countCalls, MOST_INLINED_COUNTS);
        outline(otherCalls, MOST_INLINED_OTHERS);
        method.maxStack += EXTRA_STACK;
        method.maxLocals += temporaries;
    }

    private InsnList largeId(int id) {
        InsnList code = new InsnList();
        if (sparesConstants) {
            code.add(new IntInsnNode(Opcodes.SIPUSH, id >>> SHORT_BITS));
            code.add(new IntInsnNode(Opcodes.BIPUSH, SHORT_BITS));
            code.add(new InsnNode(Opcodes.ISHL));
            code.add(new IntInsnNode(Opcodes.SIPUSH, id & Short.MAX_VALUE));
            code.add(new InsnNode(Opcodes.IOR));
        } else {
            code.add(new LdcInsnNode(id));
        }
        return code;
    }

    private static void outline(List<MethodInsnNode> calls, int mostInlined) {
        for (int i = 0; calls.size() > mostInlined && i < calls.size(); i++) {
            calls.get(i).owner = Probe.OUTLINED_OWNER;
        }
    }

    private Code insertion(AbstractInsnNode instruction, boolean before) {
        Code code = new Code(instruction, before, this);
        insertions.add(code);
        return code;
    }

    /** Frames name an unfinished object by the label of its {@code new}, while jumps to that label must reach the probe. */
    private void insertBeforeNew(Code code) {
        AbstractInsnNode label = code.anchor.getPrevious();
        while (label != null && label.getOpcode() < 0 && !(label instanceof LabelNode)) {
            label = label.getPrevious();
        }
        method.instructions.insertBefore(code.anchor, code.instructions);
        if (label instanceof LabelNode) {
            LabelNode moved = new LabelNode();
            method.instructions.insertBefore(code.anchor, moved);
            for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
                if (at instanceof FrameNode frame) {
                    replace(frame.local, label, moved);
                    replace(frame.stack, label, moved);
                }
            }
        }
    }

    private static void replace(@Nullable List<Object> types, Object old, Object replacement) {
        for (int i = 0; types != null && i < types.size(); i++) {
            if (old.equals(types.get(i))) {
                types.set(i, replacement);
            }
        }
    }
}
