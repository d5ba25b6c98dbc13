package dev.barrierscope.it.safety;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A loader of generated classes, each with a static field {@code slot} and one static method. */
final class Generator extends ClassLoader {
    private static final String OBJECT = "Ljava/lang/Object;";

    Class<?> define(String className, String method, Consumer<MethodVisitor> body) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, className.replace('.', '/'), null, "java/lang/Object", null);
        writer.visitField(Opcodes.ACC_STATIC, "slot", OBJECT, null, null);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, method, "()V", null, null);
        body.accept(code);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(2, 0);
        byte[] bytes = writer.toByteArray();
        return defineClass(className, bytes, 0, bytes.length);
    }

    /** Defines a class whose method stores a new array in its field, and runs that once. */
    void runStore(String className, String method) throws ReflectiveOperationException {
        Class<?> type = define(className, method, code -> {
            code.visitInsn(Opcodes.ICONST_1);
            code.visitIntInsn(Opcodes.NEWARRAY, Opcodes.T_INT);
            store(code, className);
        });
        type.getMethod(method).invoke(null);
    }

    static void store(MethodVisitor code, String className) {
        code.visitFieldInsn(Opcodes.PUTSTATIC, className.replace('.', '/'), "slot", OBJECT);
    }
}
