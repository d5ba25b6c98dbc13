package dev.barrierscope.it.safety;

import org.objectweb.asm.Opcodes;

/** Loads classes of 1,000 stores each. Arguments: how many, and whether to run them. */
public final class ManySites {
    static final int STORES = 1_000;

    private static final Generator LOADER = new Generator();

    private ManySites() {}

    public static void main(String[] args) throws Exception {
        LOADER.runStore("gen.Early", "run");
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            String name = "gen.Wide" + i;
            Class<?> type = LOADER.define(name, "run", code -> {
                for (int j = 0; j < STORES; j++) {
                    // The call gives each store a counter of its own, and takes the method past the JIT's limit.
                    code.visitMethodInsn(
                            Opcodes.INVOKESTATIC, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", false);
                    code.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/Thread");
                    Generator.store(code, name);
                }
            });
            if (Boolean.parseBoolean(args[1])) {
                type.getMethod("run").invoke(null);
            }
        }
        Steps.pause("done");
    }
}
