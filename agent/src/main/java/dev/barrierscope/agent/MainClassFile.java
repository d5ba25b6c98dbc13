package dev.barrierscope.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the application's main class before the JVM loads it, and without asking a loader, which would notice. */
final class MainClassFile {
    private MainClassFile() {}

    /** The class file as text in which to look for its constants; empty if it is not on the class path. */
    static String text() {
        String command = System.getProperty("sun.java.command", "") + " ";
        String classPath = System.getProperty("java.class.path", "");
        try {
            if (command.startsWith(classPath + " ") && new File(classPath).isFile()) {
                return ofJar(classPath);
            }
            String name = fileName(command.substring(0, command.indexOf(' ')));
            for (String entry : classPath.split(File.pathSeparator, -1)) {
                String text = find(new File(entry.isEmpty() ? "." : entry), name);
                if (text != null) {
                    return text;
                }
            }
        } catch (IOException | SecurityException unreadable) {
            // If that matters to the application, the JVM is about to say so.
        }
        return "";
    }

    private static String ofJar(String path) throws IOException {
        try (JarFile jar = new JarFile(path, false)) {
            Manifest manifest = jar.getManifest();
            Attributes main = manifest == null ? new Attributes() : manifest.getMainAttributes();
            String ofSpringBoot = main.getValue("Start-Class");
            String name = ofSpringBoot != null ? "BOOT-INF/classes/" + ofSpringBoot : main.getValue("Main-Class");
            String text = name == null ? null : read(jar, fileName(name));
            return text == null ? "" : text;
        }
    }

    private static @Nullable String find(File entry, String name) throws IOException {
        if (entry.isFile()) {
            try (ZipFile jar = new ZipFile(entry)) {
                return read(jar, name);
            }
        }
        File file = new File(entry, name);
        return file.isFile() ? read(new FileInputStream(file)) : null;
    }

    private static @Nullable String read(ZipFile jar, String name) throws IOException {
        ZipEntry entry = jar.getEntry(name);
        return entry == null ? null : read(jar.getInputStream(entry));
    }

    private static String read(InputStream stream) throws IOException {
        try (stream) {
            return new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    private static String fileName(String className) {
        return className.strip().replace('.', '/') + ".class";
    }
}
