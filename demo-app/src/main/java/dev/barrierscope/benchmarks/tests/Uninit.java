package dev.barrierscope.benchmarks.tests;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Allocates arrays as the JDK does for string concatenation, which C2 compiles without the zeroing. */
@State(Scope.Thread)
@Fork(jvmArgsAppend = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED")
public class Uninit {
    private static final MethodHandle ALLOCATE = findAllocator();

    @Param("100")
    public int length;

    @Benchmark
    public Object intarray() throws Throwable {
        return (Object) ALLOCATE.invokeExact(length);
    }

    private static MethodHandle findAllocator() {
        try {
            Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
            MethodType type = MethodType.methodType(Object.class, Class.class, int.class);
            return MethodHandles.insertArguments(
                    MethodHandles.lookup().findVirtual(unsafe, "allocateUninitializedArray", type),
                    0,
                    unsafe.getMethod("getUnsafe").invoke(null),
                    int.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
