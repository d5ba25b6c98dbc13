package dev.barrierscope.vm;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The int constants that HotSpot keeps for JVMCI compilers, which alone say where a thread's barrier state is. They are
 * not exported, so this looks through libjvm's own data for a pointer to a name, which the value follows. Linux only.
 */
public final class CompilerTables {
    private static final int LONGEST_NAME = 96;

    private record Mapping(long start, long end, boolean writable) {}

    private final Map<String, Integer> constants = new HashMap<>();

    private CompilerTables() {}

    /** Finds the constants whose names begin with one of these prefixes, each of at least eight letters. */
    public static CompilerTables find(String... prefixes) throws MissingSymbol {
        long[] beginnings = new long[prefixes.length];
        for (int i = 0; i < prefixes.length; i++) {
            beginnings[i] = ByteBuffer.wrap(prefixes[i].getBytes(StandardCharsets.US_ASCII))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong();
        }
        Mapping[] mappings = mappingsOfLibjvm();
        CompilerTables tables = new CompilerTables();
        for (Mapping data : mappings) {
            for (long at = data.start; data.writable && at + 16 <= data.end; at += 8) {
                long pointer = Memory.longAt(at);
                if (isConstantText(pointer, mappings) && isAnyOf(Memory.longAt(pointer), beginnings)) {
                    tables.constants.putIfAbsent(Memory.textAt(pointer), Memory.intAt(at + 8));
                }
            }
        }
        tables.constants.keySet().removeAll(VmTables.hidden());
        return tables;
    }

    /** An offset inside a structure of at most so many bytes. */
    public int offset(String name, long limit) throws MissingSymbol {
        Integer value = constants.get(name);
        if (value == null) {
            throw new MissingSymbol("this JVM does not export " + name);
        }
        if (value < 0 || value + Long.BYTES > limit) {
            throw new MissingSymbol("the self-check of " + name + " failed");
        }
        return value;
    }

    public boolean has(String name) {
        return constants.containsKey(name);
    }

    private static boolean isConstantText(long pointer, Mapping[] mappings) {
        for (Mapping mapping : mappings) {
            if (!mapping.writable && pointer >= mapping.start && pointer < mapping.end - LONGEST_NAME) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAnyOf(long word, long[] words) {
        for (long candidate : words) {
            if (word == candidate) {
                return true;
            }
        }
        return false;
    }

    private static Mapping[] mappingsOfLibjvm() throws MissingSymbol {
        List<Mapping> mappings = new ArrayList<>();
        try (InputStream in = new FileInputStream("/proc/self/maps")) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).split("\n", -1)) {
                String[] columns = line.contains("/libjvm.so") ? line.split(" ", 3) : null; // start-end permissions ...
                if (columns != null && columns[1].startsWith("r")) {
                    String[] range = columns[0].split("-", 2);
                    mappings.add(new Mapping(
                            Long.parseUnsignedLong(range[0], 16),
                            Long.parseUnsignedLong(range[1], 16),
                            columns[1].startsWith("rw")));
                }
            }
        } catch (IOException e) {
            throw new MissingSymbol("the JVM's compiler tables can be found on Linux only");
        }
        return mappings.toArray(new Mapping[0]);
    }
}
