package dev.barrierscope.vm;

import java.util.HashMap;
import java.util.Map;

/** The performance counters that {@code jstat} reads. */
public final class PerfCounters {
    private PerfCounters() {}

    /** The address of each counter's long, by name; none with {@code -XX:-UsePerfData}. */
    public static Map<String, Long> addresses(VmTables tables) {
        Map<String, Long> addresses = new HashMap<>();
        try {
            long prologue = tables.pointer("PerfMemory::_prologue");
            long length = tables.get("PerfDataEntry::entry_length");
            long name = tables.get("PerfDataEntry::name_offset");
            long data = tables.get("PerfDataEntry::data_offset");
            long entry = prologue + Memory.intAt(prologue + tables.get("PerfDataPrologue::entry_offset"));
            for (int left = Memory.intAt(prologue + tables.get("PerfDataPrologue::num_entries")); left > 0; left--) {
                addresses.put(Memory.textAt(entry + Memory.intAt(entry + name)), entry + Memory.intAt(entry + data));
                entry += Memory.intAt(entry + length);
            }
            return addresses;
        } catch (MissingSymbol e) {
            return Map.of();
        }
    }
}
