package dev.barrierscope.rewrite;

import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Outlined;
import dev.barrierscope.runtime.Queues;
import dev.barrierscope.runtime.Samples;
import dev.barrierscope.runtime.Threads;
import java.util.Set;
import org.objectweb.asm.Type;

/** The runtime's methods that rewritten code calls. */
enum Probe {
    COUNT(Counters.class, "count", "(I)V"),
    COPIED(Counters.class, "copied", "(ZII)V"),
    BEFORE_NEW(Allocations.class, "beforeNew", "(Ljava/lang/Class;I)I"),
    BEFORE_ARRAY(Allocations.class, "beforeArray", "(II)I"),
    BEFORE_BYTES(Allocations.class, "beforeBytes", "(JI)I"),
    BEFORE_CLONE(Allocations.class, "beforeClone", "(Ljava/lang/Object;I)I"),
    AFTER_NEW(Allocations.class, "afterNew", "(II)I"),
    AFTER_ALLOCATION(Allocations.class, "after", "(I)V"),
    AFTER_MANY_ALLOCATIONS(Allocations.class, "afterMany", "(I)V"),
    AFTER_CLONE(Allocations.class, "afterClone", "(ILjava/lang/Object;I)V"),
    ARRAY_BYTES(Allocations.class, "arrayBytes", "(II)J"),
    NESTED_BYTES(Allocations.class, "nestedBytes", "(JI)J"),
    QUEUES(Queues.class, "address", "()J"),
    BEFORE_STORE(Queues.class, "before", "(JIZ)I"),
    AFTER_STORE(Queues.class, "after", "(JIIZ)I"),
    BEFORE_COPY(Queues.class, "beforeCopy", "(Z)I"),
    AFTER_COPY(Queues.class, "afterCopy", "(ZII)V"),
    SAMPLE_LOAD(Samples.class, "load", "(Ljava/lang/Object;I)V"),
    SAMPLE_ARRAY_LOAD(Samples.class, "arrayLoad", "(Ljava/lang/Object;II)V"),
    SAMPLE_LONG_ARRAY_LOAD(Samples.class, "longArrayLoad", "(Ljava/lang/Object;II)V"),
    SAMPLE_HANDLE_LOAD(Samples.class, "handleLoad", "(Ljava/lang/Object;Ljava/lang/Object;JI)V"),
    SAMPLE_LONG_ARRAY_HANDLE_LOAD(Samples.class, "longArrayHandleLoad", "(Ljava/lang/Object;Ljava/lang/Object;JI)V"),
    SAMPLE_STORE(Samples.class, "store", "(Ljava/lang/Object;Ljava/lang/Object;I)V"),
    SAMPLE_ARRAY_STORE(Samples.class, "arrayStore", "(Ljava/lang/Object;Ljava/lang/Object;II)Ljava/lang/Object;"),
    SAMPLE_HANDLE_STORE(Samples.class, "handleStore", "(Ljava/lang/Object;Ljava/lang/Object;JLjava/lang/Object;I)V"),
    AFTER_SAMPLED_STORE(Samples.class, "afterStore", "()V"),
    THREAD_STARTING(Threads.class, "starting", "(Ljava/lang/Thread;)V"),
    THREAD_ENDING(Threads.class, "ending", "(Ljava/lang/Thread;)V"),
    THREAD_CONSTRUCTED(Threads.class, "constructed", "(Ljava/lang/Thread;)V");

    /** Those that {@link Outlined} has too, under the same name. */
    static final Set<Probe> OUTLINED = Set.of(
            COUNT,
            BEFORE_STORE,
            AFTER_STORE,
            BEFORE_NEW,
            BEFORE_ARRAY,
            SAMPLE_LOAD,
            SAMPLE_ARRAY_LOAD,
            SAMPLE_STORE,
            SAMPLE_ARRAY_STORE,
            AFTER_SAMPLED_STORE);

    static final String OUTLINED_OWNER = Type.getInternalName(Outlined.class);

    final String owner;
    final String method;
    final String descriptor;

    Probe(Class<?> owner, String method, String descriptor) {
        this.owner = Type.getInternalName(owner);
        this.method = method;
        this.descriptor = descriptor;
    }
}
