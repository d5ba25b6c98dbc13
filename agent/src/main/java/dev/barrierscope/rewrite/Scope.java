package dev.barrierscope.rewrite;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which classes get probes. */
public final class Scope {
    /** What the probes themselves run on, what switches threads, and what implements the calls that count as sites. */
    private static final List<String> NEVER = List.of(
            "dev.barrierscope.launcher.*",
            "dev.barrierscope.jmh.*",
            "java.lang.Barrierscope*",
            "java.lang.Object",
            "java.lang.Thread",
            "java.lang.Thread$*",
            "java.lang.ThreadGroup",
            "java.lang.*VirtualThread*",
            "java.lang.invoke.*",
            "java.lang.ref.*",
            "jdk.internal.misc.Barrierscope*",
            "jdk.internal.misc.Unsafe",
            "jdk.internal.vm.*",
            "sun.instrument.*",
            "sun.misc.Unsafe");

    private final List<String> include;
    private final List<String> exclude;

    /** With no {@code include} pattern, the scope is every class outside the JDK, and {@code java.util}. */
    public Scope(List<String> include, List<String> exclude) {
        this.include = include;
        this.exclude = exclude;
    }

    public boolean covers(Module module, @Nullable ClassLoader loader, String className) {
        boolean included = include.isEmpty()
                ? (className.startsWith("java.util.") || !isJdk(module, className))
                : matchesAny(include, className);
        return included
                && loader != Scope.class.getClassLoader()
                && !matchesAny(exclude, className)
                && !matchesAny(NEVER, className);
    }

    private static boolean isJdk(Module module, String className) {
        if (module.isNamed() && module.getLayer() == ModuleLayer.boot()) {
            return module.getName().startsWith("java.") || module.getName().startsWith("jdk.");
        }
        // Reflection and JFR generate classes outside their modules.
        return className.startsWith("jdk.internal.") || className.startsWith("jdk.jfr.");
    }

    private static boolean matchesAny(List<String> patterns, String name) {
        for (int i = 0; i < patterns.size(); i++) {
            if (matches(patterns.get(i), name)) {
                return true;
            }
        }
        return false;
    }

    /** Not a regular expression: those classes are in {@code java.util}, and may be what is being loaded. */
    static boolean matches(String pattern, String name) {
        int p = 0;
        int afterStar = -1;
        int retryAt = 0;
        for (int n = 0; n < name.length(); ) {
            char wanted = p < pattern.length() ? pattern.charAt(p) : 0;
            if (wanted == '*') {
                afterStar = ++p;
                retryAt = n;
            } else if (wanted == name.charAt(n) || wanted == '?') {
                p++;
                n++;
            } else if (afterStar >= 0) {
                p = afterStar;
                n = ++retryAt;
            } else {
                return false;
            }
        }
        while (p < pattern.length() && pattern.charAt(p) == '*') {
            p++;
        }
        return p == pattern.length();
    }
}
