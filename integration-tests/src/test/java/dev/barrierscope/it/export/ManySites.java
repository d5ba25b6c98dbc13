package dev.barrierscope.it.export;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Runs 100,000 sites, and then reports its live heap whenever a line arrives. */
public final class ManySites {
    static final int SITES = 100_000;

    private static final int SITES_PER_CLASS = 200;

    private ManySites() {}

    public static void main(String[] args) throws ReflectiveOperationException, IOException {
        for (int i = 0; i < SITES / SITES_PER_CLASS; i++) {
            String name = ManySites.class.getName().replace('.', '/') + "Generated" + i;
            MethodHandles.lookup().defineClass(generate(name)).getMethod("run").invoke(null);
        }
        System.out.println("ready");
        for (int report = 1; System.in.read() == '\n'; report++) {
            System.gc();
            long used =
                    Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
            System.out.println("heap " + report + ": " + used + " bytes");
        }
    }

    private static byte[] generate(String name) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        type.visitField(Opcodes.ACC_STATIC, "slot", "Ljava/lang/Object;", null, null);
        MethodVisitor run = type.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run", "()V", null, null);
        for (int site = 0; site < SITES_PER_CLASS; site++) {
            run.visitInsn(Opcodes.ACONST_NULL);
            run.visitFieldInsn(Opcodes.PUTSTATIC, name, "slot", "Ljava/lang/Object;");
        }
        run.visitInsn(Opcodes.RETURN);
        run.visitMaxs(0, 0);
        return type.toByteArray();
    }
}
