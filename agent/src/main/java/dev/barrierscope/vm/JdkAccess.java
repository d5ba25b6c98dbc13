package dev.barrierscope.vm;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Opens packages of the JDK to the agent's own class loader, and to nobody else. */
public final class JdkAccess {
    private final Instrumentation instrumentation;

    JdkAccess(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** Returns false if this runtime has no such module or package. */
    public boolean open(String moduleName, String packageName) {
        Optional<Module> module = ModuleLayer.boot().findModule(moduleName);
        if (module.isEmpty() || !module.get().getPackages().contains(packageName)) {
            return false;
        }
        Map<String, Set<Module>> toUs = Map.of(packageName, Set.of(JdkAccess.class.getModule()));
        instrumentation.redefineModule(module.get(), Set.of(), toUs, toUs, Set.of(), Map.of());
        return true;
    }
}
