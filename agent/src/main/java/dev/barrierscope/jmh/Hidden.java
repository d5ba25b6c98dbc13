package dev.barrierscope.jmh;

import dev.barrierscope.launcher.Launcher;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;

/** Calls static methods of the package {@code hidden}. */
final class Hidden {
    private Hidden() {}

    static Object call(String className, String methodName, Object... arguments) {
        try {
            for (Method method :
                    Launcher.load("dev.barrierscope.jmh.hidden." + className).getMethods()) {
                if (method.getName().equals(methodName)) {
                    return method.invoke(null, arguments);
                }
            }
            throw new NoSuchMethodException(methodName);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
            throw new IllegalStateException("Barrierscope's jar is incomplete", e);
        }
    }
}
