package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.barrierscope.model.Op;
import dev.barrierscope.model.Site;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.rewrite.ProbePlan.Observe;
import dev.barrierscope.rewrite.ProbedSite.Detail;
import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Lengths;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Plans the probes around calls that allocate or copy in bulk. C2 replaces these methods' bodies, so they are counted
 * where they are called. Elements count as copied once the call has returned.
 */
final class CopyProbes {
    private static final String OBJECTS = "[Ljava/lang/Object;";
    private static final String LENGTHS = Type.getInternalName(Lengths.class);

    private final MethodEdit edit;
    private final AllocationProbes allocations;
    private final boolean countsCopies;

    CopyProbes(MethodEdit edit, AllocationProbes allocations) {
        this.edit = edit;
        this.allocations = allocations;
        this.countsCopies = edit.plan.level().covers(CountLevel.STORES);
    }

    /** Whether a method's work is counted at its callers, and so must not be counted in its body. */
    static boolean isCopyOf(String owner, String name) {
        return name.startsWith("copyOf") && owner.equals("java/util/Arrays");
    }

    /** Returns the site, if any, that counts each execution of the call. */
    @Nullable
    ProbedSite call(MethodInsnNode call) {
        if (call.getOpcode() == INVOKESTATIC) {
            if (isCopyOf(call.owner, call.name) && call.desc.startsWith("([")) {
                return copyOf(call);
            }
            if (countsCopies && call.name.equals("arraycopy") && call.owner.equals("java/lang/System")) {
                arraycopy(call);
            }
        } else if (call.name.equals("clone") && call.desc.equals("()Ljava/lang/Object;")) {
            if (call.owner.startsWith("[")) {
                return arrayClone(call);
            }
            if (call.owner.equals("java/lang/Object")) {
                objectClone(call);
            }
        }
        return null;
    }

    private void arraycopy(MethodInsnNode call) {
        int length = edit.temporary(0);
        int position = edit.temporary(1);
        int ofReferences = edit.temporary(2);
        Code before = edit.before(call)
                .local(ISTORE, length)
                .local(ISTORE, position)
                .op(DUP)
                .instanceOf(OBJECTS)
                .local(ISTORE, ofReferences)
                .local(ILOAD, position)
                .local(ILOAD, length);
        Code after = edit.after(call);
        ProbedSite site = copySite(edit.ids(1));
        if (edit.plan.observe() == Observe.EVERY_STORE) {
            edit.details(site, Detail.OBSERVED_STORE);
            before.local(ILOAD, ofReferences)
                    .call(Probe.BEFORE_COPY)
                    .local(ISTORE, position); // Its slot is free for the token.
            after.local(ILOAD, ofReferences)
                    .local(ILOAD, position)
                    .id(site.details)
                    .call(Probe.AFTER_COPY);
        }
        after.local(ILOAD, ofReferences).local(ILOAD, length).id(site.terms[0]).call(Probe.COPIED);
    }

    private ProbedSite arrayClone(MethodInsnNode call) {
        ProbedSite site = allocations.arraySite(Op.CLONE, call.owner);
        boolean copies = countsCopies && holdsReferences(call.owner);
        Code before = length(edit.before(call).op(DUP), call.owner);
        if (copies) {
            before.op(DUP).local(ISTORE, edit.temporary(0));
        }
        before.id(site.details).call(Probe.BEFORE_ARRAY).op(SWAP);
        Code after = edit.after(call).op(SWAP).call(Probe.AFTER_ALLOCATION);
        if (copies) {
            countCopied(after, edit.temporary(0));
        }
        return site;
    }

    /** The class is known only at run time, and the call may reach an override, so the second probe does the counting. */
    private void objectClone(MethodInsnNode call) {
        ProbedSite site = edit.site(Op.CLONE, edit.owner.replace('/', '.'), null);
        edit.details(site, Detail.VARYING_SIZE);
        edit.ids(Allocations.CLONE_IDS - Allocations.IDS);
        site.terms = new int[] {site.details + Allocations.CLONES};
        if (countsCopies) {
            copySite(site.details + Allocations.CLONED_REFERENCES); // Old compilers clone arrays this way too.
        }
        edit.before(call).op(DUP).id(site.details).call(Probe.BEFORE_CLONE).op(SWAP);
        edit.after(call).op(DUP_X1).id(site.details).call(Probe.AFTER_CLONE);
    }

    /** {@code copyOf(array, to[, type])} and {@code copyOfRange(array, from, to[, type])}. */
    private ProbedSite copyOf(MethodInsnNode call) {
        String array = Type.getArgumentTypes(call.desc)[0].getDescriptor();
        boolean hasFrom = call.name.startsWith("copyOfRange");
        boolean hasType = call.desc.contains("Ljava/lang/Class;");
        boolean copies = countsCopies && holdsReferences(array);
        int to = edit.temporary(0);
        int from = edit.temporary(1);
        int copied = edit.temporary(2);
        int type = edit.temporary(3);
        ProbedSite site = allocations.arraySite(Op.NEWARRAY, array);

        Code before = edit.before(call);
        if (hasType) {
            before.local(ASTORE, type);
        }
        before.local(ISTORE, to);
        if (hasFrom) {
            before.local(ISTORE, from);
        }
        if (copies) {
            length(before.op(DUP), array).local(ILOAD, to).call("java/lang/Math", "min", "(II)I");
            less(before, hasFrom, from).local(ISTORE, copied);
        }
        less(before.local(ILOAD, to), hasFrom, from)
                .id(site.details)
                .call(Probe.BEFORE_ARRAY)
                .op(SWAP);
        if (hasFrom) {
            before.local(ILOAD, from);
        }
        before.local(ILOAD, to);
        if (hasType) {
            before.local(ALOAD, type).clear(type);
        }

        Code after = edit.after(call).op(SWAP).call(Probe.AFTER_ALLOCATION);
        if (copies) {
            countCopied(after, copied);
        }
        return site;
    }

    private void countCopied(Code after, int elements) {
        after.op(ICONST_1)
                .local(ILOAD, elements)
                .id(copySite(edit.ids(1)).terms[0])
                .call(Probe.COPIED);
    }

    private ProbedSite copySite(int counter) {
        ProbedSite site = edit.site(Op.ARRAYCOPY, Site.REFERENCE, null);
        site.terms = new int[] {counter};
        return site;
    }

    private static Code less(Code code, boolean subtract, int local) {
        return subtract ? code.local(ILOAD, local).op(ISUB) : code;
    }

    private static Code length(Code code, String array) {
        return code.call(LENGTHS, "of", "(" + (holdsReferences(array) ? OBJECTS : array) + ")I");
    }

    private static boolean holdsReferences(String array) {
        return array.length() > 2;
    }
}
