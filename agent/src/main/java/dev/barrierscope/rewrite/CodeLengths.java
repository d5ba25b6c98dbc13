package dev.barrierscope.rewrite;

import org.objectweb.asm.ClassReader;

/** Reads the one thing in a class file that ASM does not tell. */
final class CodeLengths {
    private CodeLengths() {}

    /** The bytes of code of each method, in the file's order; zero if it has none. */
    static int[] of(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        int at = reader.header + 6;
        at += 2 + 2 * reader.readUnsignedShort(at); // Interfaces.
        int[] lengths = {};
        for (int table = 0; table < 2; table++) { // Fields and methods have the same layout.
            lengths = new int[reader.readUnsignedShort(at)];
            at += 2;
            for (int member = 0; member < lengths.length; member++) {
                int attributes = reader.readUnsignedShort(at + 6);
                for (at += 8; attributes > 0; attributes--) {
                    if (table == 1 && reader.readUTF8(at, buffer).equals("Code")) {
                        lengths[member] = reader.readInt(at + 10);
                    }
                    at += 6 + reader.readInt(at + 2);
                }
            }
        }
        return lengths;
    }
}
