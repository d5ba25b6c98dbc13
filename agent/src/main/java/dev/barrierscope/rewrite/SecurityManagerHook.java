package dev.barrierscope.rewrite;

import dev.barrierscope.vm.BootField;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites {@code System.getSecurityManager} so that its result passes through a filter. */
public final class SecurityManagerHook implements ClassFileTransformer {
    /** Package-private, like its field: only {@code java.lang} can reach the filter. */
    private static final String HOLDER = "java/lang/BarrierscopeSecurity";

    private static final String FIELD = "filter";
    private static final Type FILTER = Type.getType(UnaryOperator.class);

    /** Make at most one in a JVM. */
    public SecurityManagerHook(UnaryOperator<@Nullable Object> filter) {
        ClassWriter holder = new ClassWriter(0);
        holder.visit(Opcodes.V17, Opcodes.ACC_FINAL, HOLDER, null, "java/lang/Object", null);
        holder.visitField(Opcodes.ACC_STATIC, FIELD, FILTER.getDescriptor(), null, null);
        BootField.define(holder.toByteArray(), FIELD, filter);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (redefined != System.class) {
            return null;
        }
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Inserter(writer), 0);
        return writer.toByteArray();
    }

    private static final class Inserter extends ClassVisitor {
        Inserter(ClassWriter writer) {
            super(Opcodes.ASM9, writer);
        }

        @Override
        public MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            if (!name.equals("getSecurityManager")) {
                return out;
            }
            return new MethodVisitor(Opcodes.ASM9, out) {
                @Override
                public void visitInsn(int opcode) {
                    if (opcode == Opcodes.ARETURN) {
                        super.visitFieldInsn(Opcodes.GETSTATIC, HOLDER, FIELD, FILTER.getDescriptor());
                        super.visitInsn(Opcodes.SWAP);
                        super.visitMethodInsn(
                                Opcodes.INVOKEINTERFACE,
                                FILTER.getInternalName(),
                                "apply",
                                "(Ljava/lang/Object;)Ljava/lang/Object;",
                                true);
                        super.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/SecurityManager");
                    }
                    super.visitInsn(opcode);
                }

                @Override
                public void visitMaxs(int stack, int locals) {
                    super.visitMaxs(stack + 1, locals);
                }
            };
        }
    }
}
