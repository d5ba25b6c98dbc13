package dev.barrierscope.jmh.hidden;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes a worker count only inside the loop that JMH times. The generated method that runs an iteration calls set-ups,
 * waits for other threads, calls that loop (the stub), and builds results, much of it with {@code java.util}.
 */
final class StubRewriter implements ClassFileTransformer {
    private static final String ITERATION_RESULT = ")Lorg/openjdk/jmh/results/BenchmarkTaskResult;";

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader, @Nullable String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || !name.endsWith("_jmhTest")) {
            return null;
        }
        ClassNode generated = new ClassNode();
        new ClassReader(bytes).accept(generated, 0);
        for (MethodNode method : generated.methods) {
            if (method.desc.endsWith(ITERATION_RESULT)) {
                for (AbstractInsnNode instruction : method.instructions.toArray()) {
                    if (instruction instanceof MethodInsnNode call && call.name.endsWith("_jmhStub")) {
                        method.instructions.insertBefore(call, count(true));
                        method.instructions.insert(call, count(false));
                    }
                }
                method.instructions.insert(count(false));
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        generated.accept(writer);
        return writer.toByteArray();
    }

    private static InsnList count(boolean on) {
        InsnList code = new InsnList();
        code.add(new InsnNode(on ? Opcodes.ICONST_1 : Opcodes.ICONST_0));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "dev/barrierscope/jmh/ForkAgent", "count", "(Z)V"));
        return code;
    }
}
