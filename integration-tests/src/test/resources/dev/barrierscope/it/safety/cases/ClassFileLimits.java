// Guards: classes with a full constant pool, 65535 locals or 65535 stack slots still load and run.
// counts: FullPool FullLocals FullStack

public class ClassFileLimits {
    static final int PUBLIC = 1, STATIC = 8, ICONST_0 = 3, ICONST_1 = 4, ALOAD = 25, ALOAD_0 = 42,
            AALOAD = 50, ASTORE = 58, AASTORE = 83, DUP = 89, ARETURN = 176, RETURN = 177, GETFIELD = 180,
            PUTFIELD = 181, INVOKESPECIAL = 183, NEW = 187, ANEWARRAY = 189, WIDE = 196;
    static final String OBJECT = "Ljava/lang/Object;";

    public static void main(String[] args) throws Exception {
        Thread roomy = new Thread(null, () -> {
            report("FullPool", 4, 1, true);
            report("FullLocals", 4, 65_535, false);
            report("FullStack", 65_535, 1, false);
        }, "roomy", 32 << 20);
        roomy.start();
        roomy.join();
    }

    static void report(String name, int stack, int locals, boolean fillPool) {
        try {
            check(name, stack, locals, fillPool);
        } catch (Exception | LinkageError e) {
            System.out.println(name + " failed: " + e.getClass().getName());
        }
    }

    /** Object o = new C(); o.own = new Object[] {o}; return o.own[0]; with o kept in the last local. */
    static void check(String name, int stack, int locals, boolean fillPool) throws Exception {
        ClassFile c = new ClassFile(name, 61);
        int constructor = c.plainConstructor(), own = c.field(0, "own", "[" + OBJECT);
        Bytes load = new Bytes().u1(WIDE).op(ALOAD, locals - 1);
        Bytes code = new Bytes().op(NEW, c.type(name)).u1(DUP).op(INVOKESPECIAL, constructor)
                .u1(WIDE).op(ASTORE, locals - 1)
                .add(load).u1(ICONST_1).op(ANEWARRAY, c.type("java/lang/Object")).op(PUTFIELD, own)
                .add(load).op(GETFIELD, own).u1(ICONST_0).add(load).u1(AASTORE)
                .add(load).op(GETFIELD, own).u1(ICONST_0, AALOAD, ARETURN);
        c.method(PUBLIC | STATIC, "run", "()" + OBJECT, stack, locals, code, null, null);
        // Each filler entry names a field, so a rewriter cannot drop it as unused.
        for (int descriptor = c.text("B"); fillPool && c.poolCount < 65_535; c.fieldCount++) {
            c.fields.u2(STATIC, c.text("f" + c.poolCount), descriptor, 0);
        }
        Object result = c.define().getMethod("run").invoke(null);
        System.out.println(result.getClass().getName() + ": pool " + c.poolCount + ", stack " + stack + ", locals " + locals);
    }
}
