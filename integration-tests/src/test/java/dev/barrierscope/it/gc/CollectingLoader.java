package dev.barrierscope.it.gc;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** A system class loader, which the JVM makes before it starts any agent, and which collects twice at that time. */
public final class CollectingLoader extends URLClassLoader {
    public CollectingLoader(ClassLoader parent) {
        super(new URL[0], parent);
        System.gc();
        System.gc();
    }

    /** The JVM calls this by name, with the agent's jar. */
    void appendToClassPathForInstrumentation(String jar) throws MalformedURLException {
        addURL(Path.of(jar).toUri().toURL());
    }
}
