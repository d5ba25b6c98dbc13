package dev.barrierscope.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.ParameterNode;

/**
 * Before JDK 20, the class file that the JVM rebuilds for a retransformation lacks the MethodParameters attributes, so
 * the class would lose the parameter names that frameworks bind by. This puts them back.
 */
final class ParameterNames {
    private static final boolean JVM_DROPS_THEM = Runtime.version().feature() < 20;
    private static final String ATTRIBUTE = "MethodParameters";
    private static final int UTF8_TAG = 1;

    private ParameterNames() {}

    /** Returns null if nothing is missing. */
    static byte @Nullable [] restore(Class<?> loaded, byte[] classFile) {
        if (!JVM_DROPS_THEM) {
            return null;
        }
        ClassReader reader = new ClassReader(classFile);
        return namesTheAttribute(reader) && declaredIn(reader).isEmpty() ? Inserter.insert(reader, of(loaded)) : null;
    }

    /** The rebuilt constant pool is complete, so it tells which classes had the attribute. */
    private static boolean namesTheAttribute(ClassReader reader) {
        for (int item = 1; item < reader.getItemCount(); item++) {
            int at = reader.getItem(item);
            if (at > 0 && reader.readByte(at - 1) == UTF8_TAG && reader.readUnsignedShort(at) == ATTRIBUTE.length()) {
                int same = 0;
                while (same < ATTRIBUTE.length() && reader.readByte(at + 2 + same) == ATTRIBUTE.charAt(same)) {
                    same++;
                }
                if (same == ATTRIBUTE.length()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** By name and descriptor. Reflection comes first, as a class may have no file, or a newer one. */
    private static Map<String, List<ParameterNode>> of(Class<?> loaded) {
        Map<String, List<ParameterNode>> found = new HashMap<>();
        try {
            for (Constructor<?> constructor : loaded.getDeclaredConstructors()) {
                add(found, "<init>" + Type.getConstructorDescriptor(constructor), constructor.getParameters());
            }
            for (Method method : loaded.getDeclaredMethods()) {
                add(found, method.getName() + Type.getMethodDescriptor(method), method.getParameters());
            }
            return found;
        } catch (LinkageError | RuntimeException signatureNamesAMissingClass) {
            try (InputStream in = loaded.getResourceAsStream("/" + Type.getInternalName(loaded) + ".class")) {
                return in == null ? found : declaredIn(new ClassReader(in));
            } catch (IOException | RuntimeException unreadable) {
                return found;
            }
        }
    }

    private static void add(Map<String, List<ParameterNode>> found, String method, Parameter[] parameters) {
        List<ParameterNode> nodes = new ArrayList<>();
        for (Parameter parameter : parameters) {
            nodes.add(new ParameterNode(
                    parameter.isNamePresent() ? parameter.getName() : null, parameter.getModifiers()));
            if (parameter.isNamePresent() || parameter.getModifiers() != 0) {
                found.put(method, nodes);
            }
        }
    }

    private static Map<String, List<ParameterNode>> declaredIn(ClassReader reader) {
        ClassNode type = new ClassNode();
        Inserter.read(reader, type);
        Map<String, List<ParameterNode>> found = new HashMap<>();
        for (MethodNode method : type.methods) {
            if (method.parameters != null) {
                found.put(method.name + method.desc, method.parameters);
            }
        }
        return found;
    }

    /** Holds all that needs ASM's visitors, so that a start without such classes does not load them for verifying. */
    private static final class Inserter extends ClassVisitor {
        private final Map<String, List<ParameterNode>> parameters;

        private Inserter(ClassWriter writer, Map<String, List<ParameterNode>> parameters) {
            super(Opcodes.ASM9, writer);
            this.parameters = parameters;
        }

        static void read(ClassReader reader, ClassNode into) {
            reader.accept(into, ClassReader.SKIP_CODE);
        }

        static byte @Nullable [] insert(ClassReader reader, Map<String, List<ParameterNode>> parameters) {
            if (parameters.isEmpty()) {
                return null;
            }
            ClassWriter writer = new ClassWriter(reader, 0);
            reader.accept(new Inserter(writer, parameters), 0);
            byte[] restored = writer.toByteArray();
            // A new constant is a name that the class never had, and whose index these JVMs would not adjust.
            return new ClassReader(restored).getItemCount() == reader.getItemCount() ? restored : null;
        }

        @Override
        public MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            List<ParameterNode> missing = parameters.get(name + descriptor);
            if (missing == null) {
                return out;
            }
            for (ParameterNode parameter : missing) {
                parameter.accept(out);
            }
            return new MethodVisitor(
                    Opcodes.ASM9, out) {}; // Given its own writer, ASM would copy the method as it was.
        }
    }
}
