// Guards: methods at or under HotSpot's 8000-byte limit are still JIT-compiled (8001 is the control).
// counts: Sized3000 Sized6000 Sized7990 Sized8000 Sized8001
// flags: -Xbatch
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import javax.management.ObjectName;

public class HugeMethodJit {
    static final int PUBLIC = 1, ICONST_1 = 4, ALOAD_0 = 42, DUP = 89, IADD = 96, IRETURN = 172,
            RETURN = 177, GETFIELD = 180, PUTFIELD = 181, INVOKESPECIAL = 183, ANEWARRAY = 189;
    static final String OBJECT = "Ljava/lang/Object;";

    public static void main(String[] args) throws Exception {
        int[] lengths = {3_000, 6_000, 7_990, 8_000, 8_001};
        for (int length : lengths) {
            ClassFile c = new ClassFile("Sized" + length, 61);
            c.plainConstructor();
            int n = c.field(0, "n", "I"), own = c.field(0, "own", OBJECT);
            int object = c.type("java/lang/Object");
            Bytes code = new Bytes().u1(ALOAD_0, ICONST_1).op(ANEWARRAY, object).op(PUTFIELD, own);
            // One reference read and one reference write in every 40 bytes.
            while (code.size() + 40 <= length - 5) {
                int next = code.size() + 40;
                code.u1(ALOAD_0, DUP).op(GETFIELD, n).u1(ICONST_1, IADD).op(PUTFIELD, n)
                        .u1(ALOAD_0, DUP).op(GETFIELD, own).op(PUTFIELD, own).nopsUntil(next);
            }
            code.nopsUntil(length - 5).u1(ALOAD_0).op(GETFIELD, n).u1(IRETURN);
            c.method(PUBLIC, "hot", "()I", 3, 1, code, null, null);
            Class<?> type = c.define();
            Object target = type.getConstructor().newInstance(), result = null;
            Method hot = type.getMethod("hot");
            for (int i = 0; i < 1_000; i++) result = hot.invoke(target);
            System.out.println(code.size() + " bytes: result " + result);
        }
        String compiled = (String) ManagementFactory.getPlatformMBeanServer().invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), "compilerCodelist", null, null);
        for (int length : lengths) {
            System.out.println(length + " bytes: compiled " + compiled.contains(" Sized" + length + ".hot()I"));
        }
    }
}
