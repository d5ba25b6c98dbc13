package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.barrierscope.model.Op;
import dev.barrierscope.rewrite.ProbePlan.SampleLoads;
import dev.barrierscope.rewrite.ProbePlan.SampleStores;
import dev.barrierscope.rewrite.ProbedSite.Detail;
import java.util.Objects;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Plans the probes of the allocation bytecodes. The first probe's token waits under the operands for the second. */
final class AllocationProbes {
    /** In the order of {@code newarray}'s operand. */
    private static final String PRIMITIVES = "ZCFDBSIJ";

    private final MethodEdit edit;

    AllocationProbes(MethodEdit edit) {
        this.edit = edit;
    }

    ProbedSite object(TypeInsnNode allocation) {
        ProbedSite site = edit.site(Op.NEW, allocation.desc.replace('/', '.'), null);
        boolean fused = BuilderChains.startsAt(allocation);
        edit.details(site, fused ? Detail.FUSED_BUILDER : Detail.FIXED_SIZE);
        Code code = edit.before(allocation);
        if (edit.hasClassConstants) {
            code.classConstant(allocation.desc); // Loads the class, as new is about to, but does not initialize it.
        } else {
            code.op(ACONST_NULL);
            site.target = new ProbedSite.Target(allocation.desc, "");
        }
        code.id(site.details).call(Probe.BEFORE_NEW);
        // Taking a sample in the constructor could allocate, which would hide the refill.
        boolean mayWait =
                edit.hasFrames && edit.plan.stores() == SampleStores.NONE && edit.plan.loads() != SampleLoads.ALL;
        AbstractInsnNode constructor = mayWait ? PlainConstructors.callAfter(allocation, edit.method) : null;
        if (fused) {
            code.op(POP); // The first probe only serves to learn the size.
        } else if (constructor != null) {
            int token = edit.temporary(0);
            edit.after(allocation)
                    .op(SWAP)
                    .id(site.details)
                    .call(Probe.AFTER_NEW)
                    .local(ISTORE, token);
            edit.after(constructor).local(ILOAD, token).call(Probe.AFTER_ALLOCATION);
        } else {
            edit.after(allocation).op(SWAP).call(Probe.AFTER_ALLOCATION);
        }
        return site;
    }

    ProbedSite array(AbstractInsnNode allocation) {
        String element = allocation instanceof TypeInsnNode references
                ? Type.getObjectType(references.desc).getDescriptor()
                : String.valueOf(PRIMITIVES.charAt(((IntInsnNode) allocation).operand - T_BOOLEAN));
        ProbedSite site = arraySite(Op.NEWARRAY, "[" + element);
        edit.before(allocation)
                .op(DUP)
                .id(site.details)
                .call(Probe.BEFORE_ARRAY)
                .op(SWAP);
        edit.after(allocation).op(SWAP).call(Probe.AFTER_ALLOCATION);
        return site;
    }

    ProbedSite arrays(MultiANewArrayInsnNode allocation) {
        ProbedSite site = arraySite(Op.NEWARRAY, allocation.desc);
        int innermost = allocation.dims - 1;
        Code code = edit.before(allocation);
        for (int i = innermost; i >= 0; i--) {
            code.local(ISTORE, edit.temporary(i));
        }
        code.local(ILOAD, edit.temporary(innermost))
                .push(shape(allocation.desc.substring(innermost)))
                .call(Probe.ARRAY_BYTES);
        for (int i = innermost - 1; i >= 0; i--) {
            code.local(ILOAD, edit.temporary(i)).call(Probe.NESTED_BYTES);
        }
        code.id(site.details).call(Probe.BEFORE_BYTES);
        for (int i = 0; i <= innermost; i++) {
            code.local(ILOAD, edit.temporary(i));
        }
        edit.after(allocation).op(SWAP).call(Probe.AFTER_MANY_ALLOCATIONS);
        return site;
    }

    /** A site that allocates arrays of the type with this descriptor. */
    ProbedSite arraySite(Op op, String descriptor) {
        ProbedSite site = edit.site(op, Type.getType(descriptor).getClassName(), null);
        edit.details(site, Detail.VARYING_SIZE);
        edit.parameters.add(new int[] {site.details, shape(descriptor)});
        return site;
    }

    private int shape(String arrayDescriptor) {
        char element = arrayDescriptor.charAt(1);
        return Objects.requireNonNull(edit.plan.arrayShapes().get(element == '[' ? 'L' : element));
    }
}
