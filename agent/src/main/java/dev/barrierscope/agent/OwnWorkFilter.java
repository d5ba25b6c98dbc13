package dev.barrierscope.agent;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the security manager into null for the agent's own work. Being on one of its threads is not enough: the
 * application can start threads in that group, and the JVM runs the application's class loaders on ours.
 */
final class OwnWorkFilter implements UnaryOperator<@Nullable Object> {
    private static final ClassLoader OURS = OwnWorkFilter.class.getClassLoader();

    private final ThreadGroup agentGroup = Thread.currentThread().getThreadGroup();

    /** Looking at the stack asks for the security manager too. */
    private final ThreadLocal<@Nullable Boolean> isLooking = new ThreadLocal<>();

    /** Make it on one of the agent's threads. */
    OwnWorkFilter() {
        // Resolving a class asks for the manager, so all that a nested call needs has to be resolved by then.
        isLooking.set(true);
        apply(this);
        isLooking.remove();
    }

    @Override
    public @Nullable Object apply(@Nullable Object manager) {
        if (manager == null || Thread.currentThread().getThreadGroup() != agentGroup) {
            return manager;
        }
        if (isLooking.get() != null) {
            return null;
        }
        isLooking.set(true);
        try {
            return isOwnWork() ? null : manager;
        } finally {
            isLooking.remove();
        }
    }

    /** Whether the stack has the agent's code, and otherwise only the JDK's. */
    private static boolean isOwnWork() {
        List<StackFrame> frames = StackWalker.getInstance(
                        Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES))
                .walk(stream -> stream.toList());
        boolean hasOurs = false;
        for (StackFrame frame : frames) {
            ClassLoader loader = frame.getDeclaringClass().getClassLoader();
            if (loader != OURS && !isJdk(loader)) {
                return false;
            }
            hasOurs |= loader == OURS && frame.getDeclaringClass().getNestHost() != OwnWorkFilter.class;
        }
        return hasOurs;
    }

    /** JDK 17 defines the classes that speed up reflection with loaders of their own. */
    private static boolean isJdk(@Nullable ClassLoader loader) {
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || (loader.getClass().getClassLoader() == null
                        && loader.getClass().getName().equals("jdk.internal.reflect.DelegatingClassLoader"));
    }
}
