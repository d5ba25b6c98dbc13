package dev.barrierscope.collect;

import dev.barrierscope.barrier.Barrier;
import dev.barrierscope.model.Messages;
import dev.barrierscope.options.CountLevel;
import dev.barrierscope.options.Options;
import dev.barrierscope.options.PathMode;
import dev.barrierscope.rewrite.ProbePlan;
import dev.barrierscope.rewrite.Rewriting;
import dev.barrierscope.rewrite.Scope;
import dev.barrierscope.rewrite.SiteRegistry;
import dev.barrierscope.runtime.Controls;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.runtime.Queues;
import dev.barrierscope.runtime.Rehearsal;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The probes of one measurement, from putting them in to taking them out. */
public final class Probing {
    private final Rewriting rewriting;
    private final ProbeReader reader;

    private Probing(Rewriting rewriting, ProbeReader reader) {
        this.rewriting = rewriting;
        this.reader = reader;
    }

    /** Call it on a thread of the agent's group. Returns null, having said why, if there can be no probes. */
    public static @Nullable Probing start(Options options, Vm vm, Instrumentation instrumentation, Messages messages) {
        try {
            RuntimeInstaller.install(vm, messages);
            Probing probing = Assembly.assemble(options, vm, instrumentation, messages);
            if (probing.rewriting.start()) {
                return probing;
            }
            messages.problem("nothing is counted: this JVM's java.lang.Thread cannot be rewritten");
        } catch (IOException | ReflectiveOperationException | LinkageError | InternalError | OutOfMemoryError e) {
            messages.problem("nothing is counted: the probes cannot be installed: " + e);
        }
        return null;
    }

    public ProbeReader reader() {
        return reader;
    }

    /** Call it once a second, for classes that the transformer was not shown. */
    public void catchUp() {
        rewriting.catchUp();
    }

    public void leaveNewClasses() {
        rewriting.leaveNewClasses();
    }

    /** Puts the original bytecode back. */
    public void stop() {
        rewriting.stop();
        Controls.listener = null;
    }

    /** A class of its own, because verifying it needs the runtime, which has to be defined first. */
    private static final class Assembly {
        static Probing assemble(Options options, Vm vm, Instrumentation instrumentation, Messages messages)
                throws IllegalAccessException {
            Controls.agentGroup = Thread.currentThread().getThreadGroup();
            boolean wantsPaths =
                    options.paths() != PathMode.OFF && options.count().covers(CountLevel.STORES);
            Fields fields = null;
            try {
                fields = wantsPaths && options.paths() == PathMode.SAMPLED ? new Fields(vm) : null;
            } catch (MissingSymbol e) {
                messages.reduced("sampled paths are left out: " + e.getMessage());
            }
            Barrier barrier = wantsPaths ? Barrier.of(vm, fields != null, messages) : new Barrier() {};
            PathModel model = new PathModel(options, fields != null, barrier);
            observe(model.queues);
            if (model.plan.loads() == ProbePlan.SampleLoads.LONG_ARRAYS) {
                messages.note("load_slow covers only loads from arrays of more than 64 elements");
            }

            SiteRegistry registry = new SiteRegistry();
            Stacks stacks = new Stacks();
            boolean samples = fields != null || model.plan.loads() != ProbePlan.SampleLoads.NONE;
            Controls.listener = new Sampler(registry, barrier, samples ? new Slots(registry, fields) : null, stacks);
            return new Probing(
                    new Rewriting(
                            instrumentation, new Scope(options.include(), options.exclude()), model.plan, registry),
                    new ProbeReader(registry, model, Barrier.weights(vm), stacks, messages));
        }

        private static void observe(List<Barrier.Observed> queues) throws IllegalAccessException {
            if (!queues.isEmpty() && Queue.observed.length == 0) {
                Queue[] observed = new Queue[queues.size()];
                for (int i = 0; i < observed.length; i++) {
                    observed[i] = queues.get(i).queue();
                }
                Queue.observed = observed;
                MethodHandles.lookup().ensureInitialized(Queues.class);
                Rehearsal.ofQueues();
            }
        }
    }
}
