package dev.barrierscope.rewrite;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.barrierscope.vm.DiagnosticCommands;
import dev.barrierscope.vm.JdkAccess;
import dev.barrierscope.vm.PrivateFiles;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Keeps C2 away from this package, which the build also moves ASM into. Compiling them takes C2 longer than the rewriting
 * itself, just when the starting application needs the processors and the compiler.
 */
public final class CompilerDirective {
    private static final String TEXT = "[{match: \"dev/barrierscope/rewrite/*.*\", c2: {Exclude: true}}]";

    private CompilerDirective() {}

    /** Call it once. It stays for the life of the JVM, since only the newest can be removed, which may be the user's. */
    public static void add(JdkAccess access) {
        try {
            DiagnosticCommands commands = DiagnosticCommands.open(access);
            if (commands != null) {
                File file = PrivateFiles.named("directive.json");
                try (OutputStream out = new FileOutputStream(file)) {
                    out.write(TEXT.getBytes(US_ASCII));
                    commands.execute("Compiler.directives_add \"" + file + "\"");
                } finally {
                    PrivateFiles.delete(file);
                }
            }
        } catch (IOException | ReflectiveOperationException | LinkageError | SecurityException unavailable) {
            // The start is slower, and nothing else changes.
        }
    }
}
