package dev.barrierscope.it.safety;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Has the JVM link, and so verify, every class of some jars or of the JDK's modules, without running any. The arguments
 * are jars, or {@code jrt:} and a regular expression for the names of modules.
 */
public final class LinkEverything {
    private long linked;
    private long unlinkable;
    private long methods;

    private LinkEverything() {}

    public static void main(String[] args) throws Exception {
        LinkEverything run = new LinkEverything();
        if (args[0].startsWith("jrt:")) {
            for (Module module : ModuleLayer.boot().modules()) {
                if (module.getName().matches(args[0].substring("jrt:".length()))) {
                    run.linkAll(
                            FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module.getName()),
                            module.getClassLoader());
                }
            }
        } else {
            for (String jar : args) {
                try (FileSystem files = FileSystems.newFileSystem(Path.of(jar))) {
                    run.linkAll(files.getPath("/"), ClassLoader.getSystemClassLoader());
                }
            }
        }
        System.out.println("linked " + run.linked);
        System.out.println("unlinkable " + run.unlinkable);
        System.out.println("methods " + run.methods);
        System.out.println("refuses wrong code " + refusesWrongCode());
    }

    private void linkAll(Path root, ClassLoader loader) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                String name =
                        root.relativize(file).toString().replace(".class", "").replace('/', '.');
                if (name.endsWith("module-info") || name.startsWith("META-INF")) {
                    continue;
                }
                try {
                    link(Class.forName(name, false, loader));
                    linked++;
                    countMethods(Files.readAllBytes(file));
                } catch (VerifyError | ClassFormatError e) {
                    System.out.println("REFUSED " + name + ": " + e);
                } catch (ClassNotFoundException | NoClassDefFoundError | IncompatibleClassChangeError needsAnotherJar) {
                    unlinkable++;
                }
            }
        }
    }

    /** HotSpot links a class before it lists its members. */
    private static int link(Class<?> type) {
        return type.getConstructors().length;
    }

    private void countMethods(byte[] classFile) {
        ClassVisitor counter = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                methods += (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0 ? 1 : 0;
                return null;
            }
        };
        new ClassReader(classFile).accept(counter, ClassReader.SKIP_CODE);
    }

    /** The control: shows that this way of linking does run the verifier. */
    private static boolean refusesWrongCode() {
        try {
            link(new Generator().define("gen.Wrong", "run", code -> code.visitInsn(Opcodes.POP)));
            return false;
        } catch (VerifyError expected) {
            return true;
        }
    }
}
