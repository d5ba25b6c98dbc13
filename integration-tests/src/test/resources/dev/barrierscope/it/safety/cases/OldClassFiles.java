// Guards: class versions 45-55 still run, with jsr/ret, dead code, late final writes and no stack maps up to 50.
// counts: Straight45 Straight55 Branch45 Branch50 Subroutine45 Subroutine50
import java.lang.reflect.Method;

public class OldClassFiles {
    static final int PUBLIC = 1, STATIC = 8, FINAL = 16, ICONST_0 = 3, ICONST_1 = 4, BIPUSH = 16,
            ILOAD_0 = 26, ALOAD_0 = 42, ALOAD_1 = 43, AALOAD = 50, ASTORE_1 = 76, ASTORE_2 = 77,
            AASTORE = 83, POP = 87, DUP = 89, IADD = 96, IDIV = 108, INEG = 116, IFEQ = 153, JSR = 168,
            RET = 169, IRETURN = 172, RETURN = 177, PUTSTATIC = 179, GETFIELD = 180, PUTFIELD = 181,
            INVOKESPECIAL = 183, NEW = 187, ANEWARRAY = 189;
    static final String OBJECT = "Ljava/lang/Object;";

    public static void main(String[] args) throws Exception {
        for (int version = 45; version <= 55; version++) {
            String line = "version " + version + ": straight " + run(straight(version));
            if (version <= 50) line += ", branch " + run(branch(version)) + ", subroutine " + run(subroutine(version));
            System.out.println(line);
        }
    }

    static String run(ClassFile c) throws Exception {
        Method run = c.define().getMethod("run", int.class);
        return run.invoke(null, 5) + "/" + run.invoke(null, 0);
    }

    /** Puts a new instance in local 1; 8 bytes. */
    static Bytes create(ClassFile c) {
        return new Bytes().op(NEW, c.type(c.name)).u1(DUP).op(INVOKESPECIAL, c.plainConstructor()).u1(ASTORE_1);
    }

    /** o.n += 7; o.own = new Object[] {o}; shared = o.own[0]; before version 53, own is final. */
    static Bytes work(ClassFile c, int n) {
        int own = c.field(c.version < 53 ? FINAL : 0, "own", "[" + OBJECT), shared = c.field(STATIC, "shared", OBJECT);
        return new Bytes().u1(ALOAD_1, DUP).op(GETFIELD, n).u1(BIPUSH, 7, IADD).op(PUTFIELD, n)
                .u1(ALOAD_1, ICONST_1).op(ANEWARRAY, c.type("java/lang/Object"))
                .u1(DUP, ICONST_0, ALOAD_1, AASTORE).op(PUTFIELD, own)
                .u1(ALOAD_1).op(GETFIELD, own).u1(ICONST_0, AALOAD).op(PUTSTATIC, shared);
    }

    static ClassFile straight(int version) {
        ClassFile c = new ClassFile("Straight" + version, version);
        int n = c.field(0, "n", "I");
        Bytes code = create(c).add(work(c, n)).u1(ALOAD_1).op(GETFIELD, n).u1(ILOAD_0, IADD, IRETURN);
        c.method(PUBLIC | STATIC, "run", "(I)I", 5, 2, code, null, null);
        return c;
    }

    static ClassFile branch(int version) {
        ClassFile c = new ClassFile("Branch" + version, version);
        int n = c.field(0, "n", "I");
        Bytes work = work(c, n);
        Bytes code = create(c).u1(ILOAD_0).op(IFEQ, 3 + work.size()).add(work).u1(ALOAD_1).op(GETFIELD, n).u1(IRETURN);
        c.method(PUBLIC | STATIC, "run", "(I)I", 5, 2, code, null, null);
        return c;
    }

    /** A division that may throw, with the same subroutine called on both ways out. */
    static ClassFile subroutine(int version) {
        ClassFile c = new ClassFile("Subroutine" + version, version);
        int n = c.field(0, "n", "I");
        Bytes code = create(c)
                .u1(ALOAD_1, BIPUSH, 100, ILOAD_0, IDIV).op(PUTFIELD, n)                 // 8: guarded
                .op(JSR, 34 - 16).u1(ALOAD_1).op(GETFIELD, n).u1(IRETURN)                // 16: normal exit
                .u1(POP).op(JSR, 34 - 25).u1(ALOAD_1).op(GETFIELD, n).u1(INEG, IRETURN)  // 24: handler
                .u1(ASTORE_2).add(work(c, n)).u1(RET, 2)                                 // 34: subroutine
                .u1(ALOAD_1).op(GETFIELD, n).u1(IRETURN);                                // never reached
        c.method(PUBLIC | STATIC, "run", "(I)I", 5, 3, code, new Bytes().u2(1, 8, 16, 24, 0), null);
        return c;
    }
}
