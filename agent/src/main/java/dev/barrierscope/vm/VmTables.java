package dev.barrierscope.vm;

import dev.barrierscope.stub.misc.Unsafe;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The tables in which HotSpot describes its own structures to debuggers. Names are {@code Type::field}. Where a method
 * takes several, they are the names of one thing in different releases, and the first that exists counts.
 */
public final class VmTables {
    /** Symbols to treat as missing, separated by commas, with which tests play a JVM of unknown layout. */
    private static final String HIDDEN = "barrierscope.test.hideSymbols";

    private final Map<String, Long> symbols = new HashMap<>();
    private final Map<String, Long> flagAddresses = new HashMap<>();

    private VmTables() {}

    /** Tables without any symbol, for a JVM whose own cannot be read. */
    static VmTables empty() {
        return new VmTables();
    }

    static VmTables read() throws MissingSymbol {
        if (Unsafe.getUnsafe().addressSize() != 8 || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
            throw new MissingSymbol("this is not a 64-bit little-endian JVM");
        }
        VmTables tables = new VmTables();
        try {
            Exports exports = new Exports();
            tables.readFields(exports);
            tables.readTypes(exports);
            tables.readIntConstants(exports);
        } catch (ReflectiveOperationException e) {
            throw new MissingSymbol("the JVM's symbols cannot be looked up (" + e + ")");
        }
        tables.symbols.keySet().removeAll(hidden());
        tables.readFlags();
        tables.flagAddresses.keySet().removeAll(hidden());
        return tables;
    }

    /** A field's offset, a static field's address, a type's size or a constant's value. */
    public long get(String... names) throws MissingSymbol {
        for (String name : names) {
            Long value = symbols.get(name);
            if (value != null) {
                return value;
            }
        }
        throw new MissingSymbol("this JVM does not export " + names[0]);
    }

    public boolean has(String name) {
        return symbols.containsKey(name);
    }

    /** The pointer in a static field, which must be set. */
    public long pointer(String... names) throws MissingSymbol {
        long pointer = Memory.longAt(get(names));
        if (pointer == 0) {
            throw new MissingSymbol("this JVM does not use " + names[0]);
        }
        return pointer;
    }

    /** Whether a boolean {@code -XX} flag exists and is on. */
    public boolean isOn(String flag) {
        Long address = flagAddresses.get(flag);
        return address != null && Memory.byteAt(address) != 0;
    }

    /** The value of a numeric {@code -XX} flag. Flags differ in width between releases, so it must fit an int. */
    public int intFlag(String flag) throws MissingSymbol {
        Long address = flagAddresses.get(flag);
        if (address == null) {
            throw new MissingSymbol("this JVM has no flag " + flag);
        }
        return Memory.intAt(address);
    }

    /** Where the value of a {@code -XX} flag is. */
    public OptionalLong flagAddress(String flag) {
        Long address = flagAddresses.get(flag);
        return address == null ? OptionalLong.empty() : OptionalLong.of(address);
    }

    private void readFields(Exports exports) throws ReflectiveOperationException, MissingSymbol {
        long type = exports.value("gHotSpotVMStructEntryTypeNameOffset");
        long field = exports.value("gHotSpotVMStructEntryFieldNameOffset");
        long isStatic = exports.value("gHotSpotVMStructEntryIsStaticOffset");
        long offset = exports.value("gHotSpotVMStructEntryOffsetOffset");
        long address = exports.value("gHotSpotVMStructEntryAddressOffset");
        long stride = exports.value("gHotSpotVMStructEntryArrayStride");
        for (long at = exports.value("gHotSpotVMStructs"); Memory.longAt(at + type) != 0; at += stride) {
            long value = Memory.longAt(at + (Memory.intAt(at + isStatic) != 0 ? address : offset));
            symbols.put(text(at + type) + "::" + text(at + field), value);
        }
    }

    private void readTypes(Exports exports) throws ReflectiveOperationException, MissingSymbol {
        long name = exports.value("gHotSpotVMTypeEntryTypeNameOffset");
        long size = exports.value("gHotSpotVMTypeEntrySizeOffset");
        long stride = exports.value("gHotSpotVMTypeEntryArrayStride");
        for (long at = exports.value("gHotSpotVMTypes"); Memory.longAt(at + name) != 0; at += stride) {
            symbols.put(text(at + name), Memory.longAt(at + size));
        }
    }

    private void readIntConstants(Exports exports) throws ReflectiveOperationException, MissingSymbol {
        long name = exports.value("gHotSpotVMIntConstantEntryNameOffset");
        long value = exports.value("gHotSpotVMIntConstantEntryValueOffset");
        long stride = exports.value("gHotSpotVMIntConstantEntryArrayStride");
        for (long at = exports.value("gHotSpotVMIntConstants"); Memory.longAt(at + name) != 0; at += stride) {
            symbols.put(text(at + name), (long) Memory.intAt(at + value));
        }
    }

    private void readFlags() throws MissingSymbol {
        long name = get("JVMFlag::_name");
        long address = get("JVMFlag::_addr");
        long stride = get("JVMFlag");
        long at = pointer("JVMFlag::flags");
        for (long left = Memory.longAt(get("JVMFlag::numFlags")); left > 0; left--, at += stride) {
            if (Memory.longAt(at + name) != 0 && Memory.longAt(at + address) != 0) {
                flagAddresses.put(text(at + name), Memory.longAt(at + address));
            }
        }
    }

    static List<String> hidden() {
        return List.of(System.getProperty(HIDDEN, "").split(",", -1));
    }

    private static String text(long pointer) {
        return Memory.textAt(Memory.longAt(pointer));
    }

    /** The global variables of libjvm. */
    private static final class Exports {
        private final Object libraries;
        private final Method find;

        Exports() throws ReflectiveOperationException {
            libraries = Class.forName("jdk.internal.loader.BootLoader")
                    .getMethod("getNativeLibraries")
                    .invoke(null);
            find = libraries.getClass().getMethod("find", String.class);
        }

        long value(String symbol) throws ReflectiveOperationException, MissingSymbol {
            long address = (Long) find.invoke(libraries, symbol);
            if (address == 0 || hidden().contains(symbol)) {
                throw new MissingSymbol("this JVM does not export " + symbol);
            }
            return Memory.longAt(address);
        }
    }
}
