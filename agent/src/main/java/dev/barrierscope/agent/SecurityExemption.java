package dev.barrierscope.agent;

import dev.barrierscope.model.Messages;
import dev.barrierscope.rewrite.SecurityManagerHook;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.WeakReference;
import java.security.AllPermission;
import org.jspecify.annotations.Nullable;

/**
 * A security manager whose own class has no permissions is on the stack at every check, and so denies everybody, the
 * JDK and the agent included. Under such a manager, and no other, this takes the agent's own work out of its view.
 */
@SuppressWarnings("removal") // Needed for as long as a supported JDK has a security manager.
final class SecurityExemption {
    private static @Nullable ClassFileTransformer hook;

    private final Instrumentation instrumentation;
    private final Messages messages;
    private WeakReference<@Nullable SecurityManager> asked = new WeakReference<>(null);
    private boolean inForce;

    SecurityExemption(Instrumentation instrumentation, Messages messages) {
        this.instrumentation = instrumentation;
        this.messages = messages;
    }

    /** Call it on the session's thread, before work that needs permissions. Returns whether it has just begun. */
    boolean beginIfNeeded() {
        SecurityManager manager = AgentThreads.JDK_HAS_SECURITY_MANAGER ? System.getSecurityManager() : null;
        if (manager == null || inForce || asked.refersTo(manager)) {
            return false;
        }
        asked = new WeakReference<>(manager);
        try {
            manager.checkPermission(new AllPermission());
            return false;
        } catch (SecurityException deniesTheAgent) {
            instrumentation.addTransformer(hook(), true);
            inForce = true;
            retransform();
            messages.reduced("the security manager denies the agent its permissions, so the agent's own threads go"
                    + " unchecked; the application's code is checked as before");
            return true;
        }
    }

    void end() {
        if (inForce) {
            instrumentation.removeTransformer(hook());
            inForce = false;
            retransform();
        }
    }

    private void retransform() {
        try {
            instrumentation.retransformClasses(System.class);
        } catch (UnmodifiableClassException e) {
            throw new IllegalStateException(e);
        }
    }

    private static synchronized ClassFileTransformer hook() {
        if (hook == null) {
            hook = new SecurityManagerHook(new OwnWorkFilter());
        }
        return hook;
    }
}
