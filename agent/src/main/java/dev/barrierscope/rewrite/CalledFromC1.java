package dev.barrierscope.rewrite;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Has C1 call the probes that C2 inlines. C1 gives each inlined probe stack slots of its own, so that a recursion would
 * overflow at a fraction of its usual depth. No annotation tells the two compilers apart, but C1 inlines no method that
 * has a {@code jsr}, so each probe gets one that is never reached.
 */
public final class CalledFromC1 extends ClassVisitor {
    private CalledFromC1(ClassWriter writer) {
        super(Opcodes.ASM9, writer);
    }

    /** Marks the public methods of a class, which must do without lambdas and the private members of nested classes. */
    public static byte[] mark(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new CalledFromC1(writer), ClassReader.SKIP_FRAMES);
        return writer.toByteArray();
    }

    @Override
    public void visit(
            int version,
            int access,
            String name,
            @Nullable String signature,
            @Nullable String superName,
            String @Nullable [] interfaces) {
        super.visit(Opcodes.V1_5, access, name, signature, superName, interfaces); // The last to verify a jsr.
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
        if ((access & Opcodes.ACC_PUBLIC) == 0) {
            return out;
        }
        return new MethodVisitor(Opcodes.ASM9, out) {
            @Override
            public void visitMaxs(int stack, int locals) {
                Label subroutine = new Label();
                super.visitJumpInsn(Opcodes.JSR, subroutine);
                super.visitLabel(subroutine);
                super.visitInsn(Opcodes.ACONST_NULL);
                super.visitInsn(Opcodes.ATHROW);
                super.visitMaxs(Math.max(stack, 2), locals);
            }
        };
    }
}
