// Guards: methods at the 65535-byte limit, and a loop whose jumps only just fit in 16 bits, still load and run.
// counts: Straight30000 Straight65535 FarJump BigInitializer

public class MethodNear64K {
    static final int PUBLIC = 1, STATIC = 8, ICONST_0 = 3, ICONST_1 = 4, ILOAD_1 = 27, ALOAD_0 = 42,
            AASTORE = 83, DUP = 89, IADD = 96, IINC = 132, IFLE = 158, GOTO = 167, IRETURN = 172,
            RETURN = 177, GETSTATIC = 178, PUTSTATIC = 179, GETFIELD = 180, PUTFIELD = 181,
            INVOKESPECIAL = 183, ANEWARRAY = 189;
    static final String OBJECT = "Ljava/lang/Object;";

    public static void main(String[] args) throws Exception {
        for (int length : new int[] {30_000, 60_000, 65_500, 65_535}) {
            ClassFile c = new ClassFile("Straight" + length, 61);
            c.plainConstructor();
            int n = c.field(PUBLIC, "n", "I");
            Bytes step = step(c, n), code = new Bytes();
            while (code.size() + step.size() <= length - 5) code.add(step);
            code.nopsUntil(length - 5).u1(ALOAD_0).op(GETFIELD, n).u1(IRETURN);
            c.method(PUBLIC, "run", "(I)I", 4, 2, code, null, null);
            System.out.println("method of " + code.size() + " bytes: " + run(c.define()));
        }

        ClassFile loop = new ClassFile("FarJump", 61);
        loop.plainConstructor();
        int n = loop.field(PUBLIC, "n", "I"), end = 32_764;
        Bytes step = step(loop, n), code = new Bytes().u1(ILOAD_1).op(IFLE, end - 1);
        for (int i = 0; i < 40; i++) code.add(step);
        code.nopsUntil(end - 6).u1(IINC, 1, -1).op(GOTO, -(end - 3)).u1(ALOAD_0).op(GETFIELD, n).u1(IRETURN);
        loop.method(PUBLIC, "run", "(I)I", 4, 2, code, null, new Bytes().u2(2).u1(0).op(251, end - 1));
        System.out.println("loop spanning " + end + " bytes: " + run(loop.define()));

        ClassFile table = new ClassFile("BigInitializer", 61);
        int total = table.field(PUBLIC | STATIC, "total", "I"), row = table.field(STATIC, "row", OBJECT);
        int object = table.type("java/lang/Object");
        code = new Bytes();
        while (code.size() + 15 < 65_535) {
            code.op(GETSTATIC, total).u1(ICONST_1, IADD).op(PUTSTATIC, total);
            code.u1(ICONST_1).op(ANEWARRAY, object).op(PUTSTATIC, row);
        }
        table.method(STATIC, "<clinit>", "()V", 2, 0, code.nopsUntil(65_534).u1(RETURN), null, null);
        System.out.println("initializer of " + code.size() + " bytes: " + table.define().getField("total").get(null));
    }

    /** n++; own = shared; shared = own; shared = new Object[] {this}; */
    static Bytes step(ClassFile c, int n) {
        int own = c.field(0, "own", OBJECT), shared = c.field(STATIC, "shared", OBJECT);
        return new Bytes().u1(ALOAD_0, DUP).op(GETFIELD, n).u1(ICONST_1, IADD).op(PUTFIELD, n)
                .u1(ALOAD_0).op(GETSTATIC, shared).op(PUTFIELD, own)
                .u1(ALOAD_0).op(GETFIELD, own).op(PUTSTATIC, shared)
                .u1(ICONST_1).op(ANEWARRAY, c.type("java/lang/Object"))
                .u1(DUP, ICONST_0, ALOAD_0, AASTORE).op(PUTSTATIC, shared);
    }

    static Object run(Class<?> type) throws Exception {
        return type.getMethod("run", int.class).invoke(type.getConstructor().newInstance(), 3);
    }
}
