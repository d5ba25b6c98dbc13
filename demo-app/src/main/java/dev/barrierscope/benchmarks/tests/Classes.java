package dev.barrierscope.benchmarks.tests;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Allocates beside generated classes, dealt out evenly to their loaders. */
@State(Scope.Benchmark)
public class Classes {
    @Param("1000")
    public int classes;

    @Param("1")
    public int loaders;

    private Loader[] live = {};

    @Setup
    public void load() throws IOException {
        long before = loadedClasses();
        live = new Loader[loaders];
        Arrays.setAll(live, i -> new Loader());
        for (int i = 0; i < classes; i++) {
            live[i % loaders].define(emptyClass("generated/Class" + i));
        }
        System.gc();
        long loaded = loadedClasses() - before;
        if (loaded < classes) {
            throw new IllegalStateException("the JVM loaded " + loaded + " new classes, not " + classes);
        }
    }

    @Benchmark
    public Object allocate() {
        return new Object();
    }

    /** Not the current count, which the collection lowers by unloading classes of the JDK. */
    private static long loadedClasses() {
        return ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
    }

    private static byte[] emptyClass(String name) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(61); // Java 17
        out.writeShort(5); // Constants 1 to 4: a name and its class, twice
        writeClassConstant(out, name, 1);
        writeClassConstant(out, "java/lang/Object", 3);
        out.writeShort(Modifier.PUBLIC);
        out.writeShort(2); // This class
        out.writeShort(4); // Its superclass
        out.writeLong(0); // No interfaces, fields, methods or attributes
        return bytes.toByteArray();
    }

    private static void writeClassConstant(DataOutputStream out, String name, int nameIndex) throws IOException {
        out.writeByte(1); // CONSTANT_Utf8
        out.writeUTF(name);
        out.writeByte(7); // CONSTANT_Class
        out.writeShort(nameIndex);
    }

    private static final class Loader extends ClassLoader {
        void define(byte[] bytes) {
            defineClass(null, bytes, 0, bytes.length);
        }
    }
}
