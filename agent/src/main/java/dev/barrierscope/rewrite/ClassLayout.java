package dev.barrierscope.rewrite;

import org.objectweb.asm.ClassReader;

/** The two things about a class file that ASM does not tell. */
final class ClassLayout {
    /** The bytes of code of each method, in the file's order; zero if it has none. */
    final int[] codeLengths;

    /** Where the file should end. */
    final int end;

    private final ClassReader reader;
    private final char[] buffer;
    private int at;

    ClassLayout(ClassReader reader) {
        this.reader = reader;
        buffer = new char[reader.getMaxStringLength()];
        at = reader.header + 6;
        at += 2 + 2 * reader.readUnsignedShort(at); // Interfaces.
        members(); // Fields.
        codeLengths = members();
        attributes();
        end = at;
    }

    private int[] members() {
        int[] lengths = new int[reader.readUnsignedShort(at)];
        at += 2;
        for (int member = 0; member < lengths.length; member++) {
            at += 6;
            lengths[member] = attributes();
        }
        return lengths;
    }

    /** Passes a table of attributes, and returns the length of the code among them. */
    private int attributes() {
        int code = 0;
        int count = reader.readUnsignedShort(at);
        for (at += 2; count > 0; count--) {
            if (reader.readUTF8(at, buffer).equals("Code")) {
                code = reader.readInt(at + 10);
            }
            at += 6 + reader.readInt(at + 2);
        }
        return code;
    }
}
