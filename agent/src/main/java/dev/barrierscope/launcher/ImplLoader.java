package dev.barrierscope.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries from {@code impl/} in the jar. It looks there first, so that neither side sees the
 * other's version of a library, and takes only the JDK's classes from outside.
 */
final class ImplLoader extends ClassLoader {
    private static final String ZONE = "impl/";

    static {
        registerAsParallelCapable();
    }

    // Kept, because getParent() would need a permission on the application's threads.
    private final ClassLoader jdk = getPlatformClassLoader();
    private final ZipFile jar;
    private final URI location;
    private final ProtectionDomain domain;

    ImplLoader(File file) throws IOException {
        super("barrierscope", getPlatformClassLoader());
        jar = new ZipFile(file);
        location = file.toURI();
        Permissions all = new Permissions();
        all.add(new AllPermission());
        domain = new ProtectionDomain(new CodeSource(location.toURL(), (Certificate[]) null), all);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.")
                || name.startsWith("javax.")
                || name.startsWith("jdk.")
                || name.startsWith("sun.")
                || name.startsWith("com.sun.")) {
            return jdk.loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ZipEntry entry = jar.getEntry(ZONE + name.replace('.', '/') + ".bin");
        if (entry == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = in.readNBytes((int) entry.getSize());
            return defineClass(name, bytes, 0, bytes.length, domain);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = resource(name);
        try {
            return entry == null ? null : jar.getInputStream(entry);
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        ZipEntry entry = resource(name);
        try {
            return entry == null
                    ? null
                    : URI.create("jar:" + location + "!/" + entry.getName()).toURL();
        } catch (MalformedURLException e) {
            return null;
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) {
        URL found = getResource(name);
        return Collections.enumeration(found == null ? List.of() : List.of(found));
    }

    private @Nullable ZipEntry resource(String name) {
        boolean isClass = name.endsWith(".class");
        return jar.getEntry(ZONE + (isClass ? name.substring(0, name.length() - ".class".length()) + ".bin" : name));
    }
}
