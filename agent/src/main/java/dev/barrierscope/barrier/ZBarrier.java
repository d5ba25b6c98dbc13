package dev.barrierscope.barrier;

import static dev.barrierscope.model.BarrierPath.LOAD_FAST;
import static dev.barrierscope.model.BarrierPath.LOAD_SLOW;
import static dev.barrierscope.model.BarrierPath.STORE_FAST;
import static dev.barrierscope.model.BarrierPath.STORE_SLOW;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Messages;
import dev.barrierscope.runtime.Lanes;
import dev.barrierscope.runtime.Queue;
import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.CompilerTables;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.Vm;
import dev.barrierscope.vm.VmTables;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** ZGC's barriers, which test the colour bits in a field against a mask. Only the generational one has one for stores. */
final class ZBarrier implements Barrier {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** A generational pointer's colour takes its low bits; a null has nothing else. */
    private static final int COLOUR_BITS = 16;

    private static final int BUFFER_ENTRY_BYTES = 16;
    private static final int BUFFER_BYTES = 32 * BUFFER_ENTRY_BYTES;

    /** On x86 the load barrier shifts the colour out, and lets a null of any colour pass. */
    private final boolean nullLoadsAreFast;

    // The addresses of the masks, or zero.
    private long loadBadMask;
    private long storeBadMask;

    private final Set<BarrierPath> sampledPaths = EnumSet.noneOf(BarrierPath.class);
    private List<Observed> queues = List.of();

    ZBarrier(Vm vm, Messages messages) {
        VmTables tables = vm.tables();
        boolean generational = vm.isGenerational();
        nullLoadsAreFast = generational && System.getProperty("os.arch").matches("amd64|x86_64");
        try {
            // A release that has both modes calls the older one X.
            String z = !generational && tables.has("XGlobalsForVMStructs::_instance_p") ? "X" : "Z";
            loadBadMask = mask(tables, z, generational ? "PointerLoadBadMask" : "AddressBadMask");
            sampledPaths.addAll(List.of(LOAD_FAST, LOAD_SLOW));
            if (generational) {
                storeBadMask = mask(tables, z, "PointerStoreBadMask");
                sampledPaths.addAll(List.of(STORE_FAST, STORE_SLOW));
            }
        } catch (MissingSymbol e) {
            messages.reduced(
                    "ZGC's slow " + (loadBadMask == 0 ? "paths" : "stores") + " are left out: " + e.getMessage());
        }
        try {
            queues = generational ? List.of(new Observed(storeBuffer(tables), STORE_SLOW, STORE_SLOW)) : List.of();
        } catch (MissingSymbol e) {
            messages.note("ZGC's slow stores can only be sampled: " + e.getMessage());
        }
    }

    @Override
    public List<Observed> queues() {
        return queues;
    }

    @Override
    public boolean queuesTakeEveryStore() {
        return false;
    }

    @Override
    public Set<BarrierPath> sampledPaths() {
        return sampledPaths;
    }

    @Override
    public int beforeStore(long lane, Object holder, long offset, @Nullable Object value) {
        if (storeBadMask == 0) {
            return 0;
        }
        return Barrier.bit(
                (UNSAFE.getLongOpaque(holder, offset) & Memory.longAt(storeBadMask)) != 0 ? STORE_SLOW : STORE_FAST);
    }

    @Override
    public boolean isSlowLoad(Object holder, long offset) {
        long pointer = UNSAFE.getLongOpaque(holder, offset);
        return (pointer & Memory.longAt(loadBadMask)) != 0 && !(nullLoadsAreFast && pointer >>> COLOUR_BITS == 0);
    }

    private static long mask(VmTables tables, String z, String name) throws MissingSymbol {
        String type = z + "GlobalsForVMStructs::";
        return Memory.longAt(tables.pointer(type + "_instance_p") + tables.get(type + "_" + z + name));
    }

    /** Each slow store, other than an atomic one, adds an entry to a buffer of the thread's. */
    private static Queue storeBuffer(VmTables tables) throws MissingSymbol {
        if (!tables.isOn("ZBufferStoreBarriers")) {
            throw new MissingSymbol("they are not buffered");
        }
        CompilerTables compiler = CompilerTables.find("ZThreadLocalData", "ZStoreBarrierBuffer");
        int holder = compiler.offset("ZThreadLocalData::store_barrier_buffer_offset", tables.get("Thread"));
        int index = compiler.offset("ZStoreBarrierBuffer::current_offset", 4096);
        Queue queue = new Queue(holder, index, 0, 0, BUFFER_ENTRY_BYTES, BUFFER_BYTES, Queue.UNTIMED);
        long now = queue.indexIn(Lanes.javaThread());
        if (now < 0 || now > BUFFER_BYTES || now % BUFFER_ENTRY_BYTES != 0) {
            throw new MissingSymbol("the self-check of the store buffer failed");
        }
        return queue;
    }
}
