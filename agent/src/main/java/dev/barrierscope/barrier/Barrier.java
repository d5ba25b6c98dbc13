package dev.barrierscope.barrier;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Messages;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.vm.Vm;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The barriers of the running collector. An implementation offers only what it could find in this JVM, and its sampling
 * methods read only memory that is never uncommitted or freed. The defaults describe a collector without barriers.
 */
public interface Barrier {
    // A sample's outcome has the bit of each path taken, and perhaps these.
    int OLD_TO_YOUNG = 1 << 20;

    /** The store itself has to show the rest: {@link #afterStore} is to be called. */
    int UNDECIDED = 1 << 21;

    /** A pause fell into the sample, which is void. */
    int VOID = 1 << 22;

    /** A queue, and the paths that an entry in it and a full buffer stand for. */
    record Observed(Queue queue, BarrierPath enqueue, BarrierPath bufferFull) {}

    /** What one load and one store weigh, on their fast paths, when sites are ranked. A byte allocated weighs 0.1. */
    record Weights(double load, double store) {}

    /** Says through the messages what has to be left out. */
    static Barrier of(Vm vm, boolean sampled, Messages messages) {
        return switch (vm.collector()) {
            case G1 -> new G1Barrier(vm, sampled, messages);
            case SERIAL, PARALLEL -> new CardTableBarrier(vm, sampled, messages);
            case ZGC -> new ZBarrier(vm, messages);
            case SHENANDOAH -> new ShenandoahBarrier(vm, messages);
            case EPSILON, UNKNOWN -> new Barrier() {};
        };
    }

    static Weights weights(Vm vm) {
        return switch (vm.collector()) {
            case G1 -> new Weights(0.001, 1);
            case SERIAL, PARALLEL -> new Weights(0.001, 0.5);
            case ZGC -> new Weights(0.3, vm.isGenerational() ? 1 : 0.001);
            case SHENANDOAH -> new Weights(0.3, 1);
            case EPSILON, UNKNOWN -> new Weights(0.001, 0.001);
        };
    }

    @SuppressWarnings("EnumOrdinal") // The bits are never saved.
    static int bit(BarrierPath path) {
        return 1 << path.ordinal();
    }

    /** At most two. */
    default List<Observed> queues() {
        return List.of();
    }

    /** Whether atomic updates and bulk copies use the queues too. */
    default boolean queuesTakeEveryStore() {
        return true;
    }

    /** Whether each store takes {@link BarrierPath#CARD_MARK}. */
    default boolean marksCards() {
        return false;
    }

    /** The paths that a sample can tell. */
    default Set<BarrierPath> sampledPaths() {
        return Set.of();
    }

    default boolean tellsOldToYoung() {
        return false;
    }

    /** The outcome of the store that the current thread, whose lane this is, is about to make. */
    default int beforeStore(long lane, Object holder, long offset, @Nullable Object value) {
        return 0;
    }

    default int afterStore(long lane) {
        return 0;
    }

    default boolean isSlowLoad(Object holder, long offset) {
        return false;
    }
}
