package dev.barrierscope.rewrite;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Rewrites {@link Thread} so that each platform thread has a lane before it runs anything, and tells of its end. */
final class ThreadHook extends ClassVisitor {
    static final String THREAD = "java/lang/Thread";

    private boolean foundStart;

    private ThreadHook(ClassWriter writer) {
        super(Opcodes.ASM9, writer);
    }

    /** Returns null if this JDK starts its threads in some other way. */
    static byte @Nullable [] insert(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        ThreadHook hook = new ThreadHook(writer);
        reader.accept(hook, 0);
        return hook.foundStart ? writer.toByteArray() : null;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
        boolean isConstructor = name.equals("<init>");
        boolean isExit = name.equals("exit");
        if (!isConstructor && !isExit && !name.equals("start")) {
            return out;
        }
        return new MethodVisitor(Opcodes.ASM9, out) {
            @Override
            public void visitCode() {
                super.visitCode();
                if (isExit) {
                    call(Probe.THREAD_ENDING);
                }
            }

            @Override
            public void visitMethodInsn(
                    int opcode, String owner, String callee, String calleeDescriptor, boolean isInterface) {
                if (callee.equals("start0")) {
                    foundStart = true;
                    call(Probe.THREAD_STARTING);
                }
                super.visitMethodInsn(opcode, owner, callee, calleeDescriptor, isInterface);
            }

            @Override
            public void visitInsn(int opcode) {
                if (isConstructor && opcode == Opcodes.RETURN) {
                    call(Probe.THREAD_CONSTRUCTED);
                }
                super.visitInsn(opcode);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                super.visitMaxs(stack + 1, locals);
            }

            private void call(Probe probe) {
                super.visitVarInsn(Opcodes.ALOAD, 0);
                super.visitMethodInsn(Opcodes.INVOKESTATIC, probe.owner, probe.method, probe.descriptor, false);
            }
        };
    }
}
