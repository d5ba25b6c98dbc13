package dev.barrierscope.gc;

import dev.barrierscope.gc.TlabFields.Counters;
import dev.barrierscope.stub.misc.TerminatingThreadLocal;
import org.jspecify.annotations.Nullable;

/** Saves the TLAB counters of the main thread as it ends, which is before the final figures are taken. */
@SuppressWarnings("ThreadLocalUsage") // It serves one thread once, and holds nothing that could leak.
final class MainThreadEnd extends TerminatingThreadLocal<Boolean> {
    private final TlabFields fields;
    private volatile @Nullable Counters last;

    /** Call it on the main thread. */
    static MainThreadEnd watch(TlabFields fields) {
        MainThreadEnd end = new MainThreadEnd(fields);
        end.set(true);
        fields.readOwn(); // Loads its classes now: at the end, probes would count the reading of the jar.
        return end;
    }

    private MainThreadEnd(TlabFields fields) {
        this.fields = fields;
    }

    @Override
    protected void threadTerminated(Boolean value) {
        try {
            last = fields.readOwn();
        } catch (VirtualMachineError | LinkageError e) {
            // The heap is full, and the thread must end as if nobody watched.
        }
    }

    /** Returns what was saved, once. */
    @Nullable
    Counters take() {
        Counters saved = last;
        if (saved != null) {
            last = null;
        }
        return saved;
    }
}
