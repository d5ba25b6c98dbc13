package dev.barrierscope.gc;

import dev.barrierscope.gc.PauseCounters.Count;
import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import org.jspecify.annotations.Nullable;

/** The sources that must be open before the application runs, as far as this JVM has them. */
final class Sources {
    final Vm vm;
    final boolean atLaunch;
    final @Nullable Management management;
    final Collector collector;
    final @Nullable PrivateLog log;
    final @Nullable TlabFields tlabFields;
    final @Nullable MainThreadEnd mainThread;
    /** The pauses from launch until the log began. */
    final Count pausesBefore;

    /** @param atLaunch whether this is the main thread, before {@code main} */
    Sources(Vm vm, Messages messages, boolean atLaunch) {
        this.vm = vm;
        this.atLaunch = atLaunch;
        this.management = openManagement(vm, messages);
        this.collector = vm.collector() == Collector.UNKNOWN ? collectorOf(management) : vm.collector();
        this.log = management == null || collector == Collector.EPSILON ? null : openLog(management, messages);
        this.pausesBefore = log == null || hasNeverCollected() ? Count.ZERO : countPausesBefore(log);
        this.tlabFields = findTlabFields(vm);
        this.mainThread = atLaunch && tlabFields != null ? MainThreadEnd.watch(tlabFields) : null;
    }

    @Nullable
    PauseCounters findPauseCounters() {
        try {
            return PauseCounters.find(vm.tables(), collector, management);
        } catch (ReflectiveOperationException | SecurityException e) {
            return null;
        }
    }

    private static @Nullable Management openManagement(Vm vm, Messages messages) {
        String cause = "this runtime lacks the module jdk.management";
        try {
            Management management = Management.open(vm.access());
            if (management != null) {
                return management;
            }
        } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
            cause = "this JVM's management interface cannot be reached (" + e + ")";
        }
        messages.reduced(
                cause + ", so single pauses, phases, allocated bytes and the CPU time of threads are left out");
        return null;
    }

    private @Nullable PrivateLog openLog(Management from, Messages messages) {
        try {
            if (collector == Collector.UNKNOWN) {
                throw new IOException("this collector is not known");
            }
            return new PrivateLog(from, collector);
        } catch (IOException | SecurityException e) {
            messages.reduced("the GC log cannot be read, so single pauses and phases are left out: " + e.getMessage());
            return null;
        }
    }

    /** The usual case at launch, in which the counters can be looked for later. */
    private boolean hasNeverCollected() {
        try {
            long heap = vm.tables().pointer("Universe::_collectedHeap");
            return Memory.intAt(heap + vm.tables().get("CollectedHeap::_total_collections")) == 0;
        } catch (MissingSymbol e) {
            return false;
        }
    }

    /** Finds a moment that divides the pauses exactly between the counters and the log. */
    private Count countPausesBefore(PrivateLog opened) {
        PauseCounters counters = findPauseCounters();
        if (counters == null) {
            return Count.ZERO;
        }
        Count before;
        do {
            before = counters.read();
            opened.skipLinesBefore(System.nanoTime());
        } while (counters.read().pauses() != before.pauses());
        return before;
    }

    private static @Nullable TlabFields findTlabFields(Vm vm) {
        try {
            return vm.tables().isOn("UseTLAB") ? new TlabFields(vm.tables()) : null;
        } catch (MissingSymbol e) {
            return null;
        }
    }

    /** For a JVM whose flags cannot be read. */
    private static Collector collectorOf(@Nullable Management management) {
        try {
            if (management != null) {
                for (GarbageCollectorMXBean bean : management.collectors()) {
                    for (Collector collector : Collector.values()) {
                        String prefix = switch (collector) {
                            case SERIAL -> "MarkSweepCompact";
                            case PARALLEL -> "PS ";
                            default -> collector.title() + " ";
                        };
                        if (bean.getName().startsWith(prefix)) {
                            return collector;
                        }
                    }
                }
            }
            return Collector.UNKNOWN;
        } catch (ReflectiveOperationException e) {
            return Collector.UNKNOWN;
        }
    }
}
