package dev.barrierscope.barrier;

import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.VmTables;

/** G1's table of regions. The table and its entries stay, even when a region's memory is given back. */
final class G1Regions {
    private static final int NO_REGION = 0;

    final References references;

    private final int shift;
    private final long table;
    private final long tag;
    private final long youngMask;

    G1Regions(VmTables tables) throws MissingSymbol {
        references = new References(tables);
        String g1 = tables.has("G1HeapRegion::_type") ? "G1" : "";
        shift = Memory.intAt(tables.get(g1 + "HeapRegion::LogOfHRGrainBytes"));
        table = Memory.longAt(tables.pointer("Universe::_collectedHeap")
                + tables.get("G1CollectedHeap::_hrm")
                + tables.get(g1 + "HeapRegionManager::_regions")
                + tables.get("G1HeapRegionTable::_base"));
        tag = tables.get(g1 + "HeapRegion::_type") + tables.get(g1 + "HeapRegionType::_tag");
        youngMask = tables.get(g1 + "HeapRegionType::YoungMask");
    }

    boolean areSame(long address, long other) {
        return (address ^ other) >>> shift == 0;
    }

    boolean isYoung(long address) {
        return (tagOf(address) & youngMask) != 0;
    }

    private int tagOf(long address) {
        if (!references.isInHeap(address)) {
            return NO_REGION;
        }
        long region = Memory.longAt(table + ((address - references.heapStart) >>> shift) * Long.BYTES);
        return region == 0 ? NO_REGION : Memory.intAt(region + tag);
    }
}
