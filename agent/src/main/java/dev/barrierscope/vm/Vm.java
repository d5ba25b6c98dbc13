package dev.barrierscope.vm;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import dev.barrierscope.model.Profile;
import dev.barrierscope.stub.misc.Unsafe;
import java.lang.instrument.Instrumentation;

/** The JVM that the agent runs in. */
public final class Vm {
    private final JdkAccess access;
    private final VmTables tables;
    private final Collector collector;
    private final Profile.Jvm description;

    private Vm(JdkAccess access, VmTables tables) {
        this.access = access;
        this.tables = tables;
        this.collector = selectedCollector(tables);
        this.description = readDescription(); // Now, before the application can install a security manager.
    }

    public static Vm open(Instrumentation instrumentation, Messages messages) {
        JdkAccess access = new JdkAccess(instrumentation);
        access.open("java.base", "jdk.internal.misc");
        access.open("java.base", "jdk.internal.loader");
        try {
            return new Vm(access, VmTables.read());
        } catch (MissingSymbol e) {
            messages.reduced("the JVM's tables cannot be read, so TLAB refills and barrier paths are left out: "
                    + e.getMessage());
            return new Vm(access, VmTables.empty());
        }
    }

    public JdkAccess access() {
        return access;
    }

    public VmTables tables() {
        return tables;
    }

    public Collector collector() {
        return collector;
    }

    /** The bytes that a reference takes in the heap. */
    public int referenceSize() {
        return Unsafe.getUnsafe().arrayIndexScale(Object[].class);
    }

    public boolean isGenerational() {
        return switch (collector) {
            case SERIAL, PARALLEL, G1 -> true;
            // The flag exists only in the releases that have both modes.
            case ZGC ->
                tables.flagAddress("ZGenerational").isPresent()
                        ? tables.isOn("ZGenerational")
                        : tables.flagAddress("ZYoungGCThreads").isPresent();
            case SHENANDOAH -> tables.isOn("ShenandoahCardBarrier");
            case EPSILON, UNKNOWN -> false;
        };
    }

    public Profile.Jvm describe() {
        return description;
    }

    private Profile.Jvm readDescription() {
        return new Profile.Jvm(
                System.getProperty("java.version"),
                System.getProperty("java.vm.name"),
                collector,
                collector == Collector.UNKNOWN ? null : isGenerational(),
                referenceSize() == 4,
                Runtime.getRuntime().maxMemory(),
                Runtime.getRuntime().availableProcessors(),
                ProcessHandle.current().pid());
    }

    private static Collector selectedCollector(VmTables tables) {
        for (Collector collector : Collector.values()) {
            if (tables.isOn(collector.flag())) {
                return collector;
            }
        }
        return Collector.UNKNOWN;
    }
}
