package dev.barrierscope.rewrite;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.barrierscope.model.Op;
import dev.barrierscope.model.Site;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.rewrite.ProbePlan.Observe;
import dev.barrierscope.rewrite.ProbePlan.SampleLoads;
import dev.barrierscope.rewrite.ProbePlan.SampleStores;
import dev.barrierscope.rewrite.ProbedSite.Detail;
import dev.barrierscope.runtime.Queues;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Plans the probes of loads and stores: of fields, of array elements, and through handles. */
final class AccessProbes {
    /** In the order of the array opcodes. */
    private static final String[] ELEMENT_TYPES = {
        "int", "long", "float", "double", Site.REFERENCE, "byte", "char", "short"
    };

    private final MethodEdit edit;
    private final ProbePlan plan;

    /** Whether nothing can have moved the queues since the last probe that looked at them. */
    private boolean queuesKnown;

    /** The id of the store before which they were last read. */
    private int firstOfChain;

    AccessProbes(MethodEdit edit) {
        this.edit = edit;
        this.plan = edit.plan;
    }

    /** Control may arrive from elsewhere, or other code may have run. */
    void forgetQueues() {
        queuesKnown = false;
    }

    @Nullable
    ProbedSite field(FieldInsnNode access) {
        int opcode = access.getOpcode();
        Op op = opcode == GETFIELD
                ? Op.GETFIELD
                : opcode == PUTFIELD ? Op.PUTFIELD : opcode == GETSTATIC ? Op.GETSTATIC : Op.PUTSTATIC;
        ProbedSite site = site(op, typeName(access.desc), access.name);
        if (site == null || !site.type.equals(Site.REFERENCE)) {
            return site;
        }
        boolean canNameHolder = op == Op.GETFIELD || op == Op.PUTFIELD || edit.hasClassConstants;
        boolean sampled;
        if (op.isLoad()) {
            sampled = canNameHolder && plan.loads() == SampleLoads.ALL;
            if (sampled) {
                Code code = edit.before(access);
                (op == Op.GETFIELD ? code.op(DUP) : code.classConstant(access.owner))
                        .id(sampledLoad(site))
                        .call(Probe.SAMPLE_LOAD);
            }
        } else {
            sampled = canNameHolder && plan.stores() != SampleStores.NONE && !writesUnfinishedThis(access);
            int id = store(site, plan.observe() != Observe.NOTHING, sampled);
            if (sampled) {
                Code code = edit.before(access);
                (op == Op.PUTFIELD
                                ? code.op(DUP2)
                                : code.op(DUP).classConstant(access.owner).op(SWAP))
                        .id(id)
                        .call(Probe.SAMPLE_STORE);
            }
            surround(access, site);
        }
        site.target = sampled ? new ProbedSite.Target(access.owner, access.desc) : null;
        return site;
    }

    @Nullable
    ProbedSite element(AbstractInsnNode access) {
        int opcode = access.getOpcode();
        boolean isLoad = opcode < IASTORE;
        String type = ELEMENT_TYPES[opcode - (isLoad ? IALOAD : IASTORE)];
        if (plan.level() == CountLevel.ALL
                && type.equals("byte")
                && edit.types().accessesBooleans(access)) {
            type = "boolean";
        }
        ProbedSite site = site(isLoad ? Op.ARRAYLOAD : Op.ARRAYSTORE, type, null);
        if (site != null && opcode == AALOAD && plan.loads() != SampleLoads.NONE) {
            Probe probe = plan.loads() == SampleLoads.ALL ? Probe.SAMPLE_ARRAY_LOAD : Probe.SAMPLE_LONG_ARRAY_LOAD;
            edit.before(access).op(DUP2).id(sampledLoad(site)).call(probe);
        }
        if (site != null && opcode == AASTORE) {
            boolean sampled = plan.stores() != SampleStores.NONE;
            int id = store(site, plan.observe() != Observe.NOTHING, sampled);
            if (sampled) {
                // array index value -> array index value array index; the probe gives the value back.
                edit.before(access).op(DUP_X2).op(POP).op(DUP2_X1).id(id).call(Probe.SAMPLE_ARRAY_STORE);
            }
            surround(access, site);
        }
        return site;
    }

    @Nullable
    ProbedSite handle(MethodInsnNode call) {
        HandleCall handle = HandleCall.of(edit.owner, call);
        ProbedSite site = handle == null ? null : site(handle.op, typeName(handle.value.getDescriptor()), null);
        if (handle == null || site == null || !site.type.equals(Site.REFERENCE)) {
            return site;
        }
        if (handle.op == Op.HANDLESTORE) {
            boolean sampled = handle.canBeSampled && plan.stores() != SampleStores.NONE;
            int id = store(
                    site,
                    plan.observe() == Observe.EVERY_STORE
                            || (plan.observe() == Observe.PLAIN_STORES && handle.canBeSampled),
                    sampled);
            if (sampled) {
                handle.sample(edit, call, id, Probe.SAMPLE_HANDLE_STORE);
            }
            surround(call, site);
        } else if (handle.canBeSampled
                && (plan.loads() == SampleLoads.ALL || (plan.loads() != SampleLoads.NONE && handle.hasPosition()))) {
            Probe probe =
                    plan.loads() == SampleLoads.ALL ? Probe.SAMPLE_HANDLE_LOAD : Probe.SAMPLE_LONG_ARRAY_HANDLE_LOAD;
            handle.sample(edit, call, sampledLoad(site), probe);
        }
        return site;
    }

    private @Nullable ProbedSite site(Op op, String type, @Nullable String field) {
        CountLevel needed =
                !type.equals(Site.REFERENCE) ? CountLevel.ALL : op.isLoad() ? CountLevel.REFERENCES : CountLevel.STORES;
        return plan.level().covers(needed) ? edit.site(op, type, field) : null;
    }

    private int sampledLoad(ProbedSite site) {
        return edit.details(site, plan.loads() == SampleLoads.ALL ? Detail.SAMPLED_LOAD : Detail.LONG_ARRAY_LOAD);
    }

    private int store(ProbedSite site, boolean observed, boolean sampled) {
        if (sampled) {
            return edit.details(site, observed ? Detail.OBSERVED_AND_SAMPLED_STORE : Detail.SAMPLED_STORE);
        }
        return edit.details(site, observed ? Detail.OBSERVED_STORE : Detail.NONE);
    }

    private void surround(AbstractInsnNode store, ProbedSite site) {
        queuesKnown &= !site.detail.isSampledStore();
        if (site.detail.isObserved()) {
            observe(store, site.details);
        } else {
            queuesKnown = false;
        }
        if (site.detail.isSampledStore() && plan.stores() == SampleStores.BEFORE_AND_AFTER) {
            edit.after(store).call(Probe.AFTER_SAMPLED_STORE);
        }
    }

    private void observe(AbstractInsnNode store, int id) {
        // Through a call or a class initializer, a virtual thread may move to another carrier.
        boolean staysOnThread = store.getOpcode() == PUTFIELD || store.getOpcode() == AASTORE;
        boolean ofNull = staysOnThread && store.getPrevious().getOpcode() == ACONST_NULL;
        int flag = ofNull ? ICONST_1 : ICONST_0;
        int token = edit.temporary(0);
        int queues = edit.temporary(1);
        if (!queuesKnown || ofNull) {
            firstOfChain = id;
            edit.parameters.add(new int[] {id + Queues.STATE, Queues.QUIET});
            Code before = edit.before(store).call(Probe.QUEUES).op(DUP2).local(LSTORE, queues);
            before.id(id).op(flag).call(Probe.BEFORE_STORE).local(ISTORE, token);
        }
        edit.parameters.add(new int[] {id + Queues.PLACE, id - firstOfChain + 1});
        Code after = staysOnThread
                ? edit.after(store).local(LLOAD, queues)
                : edit.after(store).call(Probe.QUEUES);
        after.local(ILOAD, token).id(id).op(flag).call(Probe.AFTER_STORE).local(ISTORE, token);
        queuesKnown = staysOnThread && !ofNull && plan.loads() == SampleLoads.NONE;
    }

    private boolean writesUnfinishedThis(FieldInsnNode access) {
        return access.getOpcode() == PUTFIELD
                && edit.method.name.equals("<init>")
                && access.owner.equals(edit.owner)
                && edit.types().writesUnfinishedThis(access);
    }

    private static String typeName(String descriptor) {
        return descriptor.length() > 1
                ? Site.REFERENCE
                : Type.getType(descriptor).getClassName();
    }
}
