import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Writes a public class that extends Object. */
final class ClassFile {
    static final int PUBLIC = 1, ALOAD_0 = 42, RETURN = 177, INVOKESPECIAL = 183;

    final String name;
    final int version;
    final Map<String, Integer> known = new HashMap<>();
    final Bytes pool = new Bytes(), fields = new Bytes(), methods = new Bytes();
    int poolCount = 1, fieldCount, methodCount;

    ClassFile(String name, int version) { this.name = name; this.version = version; }

    int entry(Bytes content) {
        String key = content.toString(StandardCharsets.ISO_8859_1);
        if (known.putIfAbsent(key, poolCount) == null) { pool.add(content); poolCount++; }
        return known.get(key);
    }
    int text(String s) {
        Bytes content = new Bytes().u1(1).u2(s.length());
        content.writeBytes(s.getBytes(StandardCharsets.US_ASCII));
        return entry(content);
    }
    int type(String s) { return entry(new Bytes().op(7, text(s))); }
    int member(int tag, String owner, String member, String descriptor) {
        int nameAndType = entry(new Bytes().u1(12).u2(text(member), text(descriptor)));
        return entry(new Bytes().u1(tag).u2(type(owner), nameAndType));
    }
    int field(int access, String field, String descriptor) {
        fields.u2(access, text(field), text(descriptor), 0);
        fieldCount++;
        return member(9, name, field, descriptor);
    }
    /** {@code handlers} and {@code frames} start with their entry count; null means none. */
    void method(int access, String method, String descriptor, int stack, int locals,
                Bytes code, Bytes handlers, Bytes frames) {
        Bytes body = new Bytes().u2(stack, locals).u4(code.size()).add(code);
        body.add(handlers == null ? new Bytes().u2(0) : handlers);
        if (frames == null) body.u2(0);
        else body.u2(1, text("StackMapTable")).u4(frames.size()).add(frames);
        methods.u2(access, text(method), text(descriptor), 1, text("Code")).u4(body.size()).add(body);
        methodCount++;
    }
    int plainConstructor() {
        int parent = member(10, "java/lang/Object", "<init>", "()V");
        method(PUBLIC, "<init>", "()V", 1, 1, new Bytes().u1(ALOAD_0).op(INVOKESPECIAL, parent).u1(RETURN), null, null);
        return member(10, name, "<init>", "()V");
    }
    Class<?> define() throws IllegalAccessException {
        int self = type(name), parent = type("java/lang/Object");
        Bytes file = new Bytes().u4(0xCAFEBABE).u2(version == 45 ? 3 : 0, version, poolCount).add(pool)
                .u2(0x21, self, parent, 0, fieldCount).add(fields).u2(methodCount).add(methods).u2(0);
        return MethodHandles.lookup().defineClass(file.toByteArray());
    }
}
