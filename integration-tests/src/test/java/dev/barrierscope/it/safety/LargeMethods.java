package dev.barrierscope.it.safety;

import org.objectweb.asm.Opcodes;

/** Runs methods that are just short enough for the JIT, and full of sites. */
public final class LargeMethods {
    static final int SITES = 900;

    private LargeMethods() {}

    public static void main(String[] args) throws Exception {
        run("gen.Stores", false);
        run("gen.Table", true);
    }

    private static void run(String name, boolean allocates) throws ReflectiveOperationException {
        Class<?> type = new Generator().define(name, "run", code -> {
            for (int i = 0; i < SITES; i++) {
                if (allocates) {
                    code.visitInsn(Opcodes.ICONST_2);
                    code.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
                } else {
                    code.visitInsn(Opcodes.ACONST_NULL);
                }
                Generator.store(code, name);
            }
        });
        type.getMethod("run").invoke(null);
    }
}
