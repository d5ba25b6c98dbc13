package dev.barrierscope.rewrite;

import dev.barrierscope.runtime.Counters;
import dev.barrierscope.runtime.Solo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns one class file into one with probes. Only method bodies change, and no class is loaded. */
final class ClassRewriter {
    static final String TOO_MUCH_CODE = "would pass the class file's size limit for code";

    private static final String INTRINSIC = "Ljdk/internal/vm/annotation/IntrinsicCandidate;";

    /** Where the rewriter gets a class's ids, and reports what it left alone. */
    interface Ledger {
        /** Returns the first of so many consecutive ids, or -1 if the class can have no probes. */
        int reserve(int ids, List<ProbedSite> sites);

        void skipped(String method, String reason);
    }

    private final ClassReader reader;
    private final String owner;
    private final ProbePlan plan;
    private final Ledger ledger;

    /** Name and descriptor of methods that turned out too long only when they were written. */
    private final Set<String> tooLong = new HashSet<>();

    private final ClassLayout layout;
    private final boolean wellFramed;
    private boolean sparesConstants;
    private boolean isPlain;

    ClassRewriter(byte[] classFile, ProbePlan plan, Ledger ledger) {
        this.reader = new ClassReader(classFile);
        this.owner = reader.getClassName();
        this.layout = new ClassLayout(reader);
        this.wellFramed = reader.readInt(0) == 0xCAFEBABE && layout.end == classFile.length;
        this.plan = plan;
        this.ledger = ledger;
    }

    /** Returns null if the class stays as it is. */
    byte @Nullable [] rewrite() {
        // ASM would mend a wrong start or end, and the JVM would then load what it should refuse.
        while (wellFramed) {
            try {
                return attempt();
            } catch (MethodTooLargeException e) { // Widening its jumps took the last bytes.
                if (!tooLong.add(e.getMethodName() + e.getDescriptor())) {
                    throw e;
                }
            } catch (ClassTooLargeException e) {
                if (sparesConstants) {
                    for (MethodNode method : readMethods()) {
                        ledger.skipped(method.name, "would pass the class file's size limit for constants");
                    }
                    return null;
                }
                sparesConstants = true;
            }
        }
        return null;
    }

    /** After {@link #rewrite}; see {@link PlainConstructors}. */
    boolean hasPlainConstructors() {
        return isPlain;
    }

    private byte @Nullable [] attempt() {
        List<MethodNode> methods = readMethods();
        int[] codeLengths = layout.codeLengths;
        String className = owner.replace('/', '.');
        QuietCalls calls = new QuietCalls(owner, reader.getAccess(), methods);
        isPlain = PlainConstructors.all(methods);
        MethodEdit[] edits = new MethodEdit[methods.size()];
        List<ProbedSite> sites = new ArrayList<>();
        int ids = 0;
        for (int i = 0; i < edits.length; i++) {
            MethodNode method = methods.get(i);
            if (codeLengths[i] == 0 || isReplacedByJit(method)) {
                continue;
            }
            MethodEdit edit = fit(className, method, codeLengths[i], calls, ids);
            if (edit != null) {
                if (isPlain && PlainConstructors.isConstructor(method)) {
                    edit.shareAllIds(); // Checking the thread would be a branch.
                }
                edits[i] = edit;
                sites.addAll(edit.sites);
                ids = edit.nextId();
            }
        }
        int firstId = sites.isEmpty() ? -1 : ledger.reserve(ids, sites);
        return firstId < 0 ? null : write(edits, firstId);
    }

    /** Plans as many probes as the method has room for. Returns null if it stays as it is. */
    private @Nullable MethodEdit fit(
            String className, MethodNode method, int codeLength, QuietCalls calls, int firstId) {
        int version = reader.readUnsignedShort(6);
        ProbePlan tried = plan;
        for (boolean isLighter = false; ; isLighter = true) {
            MethodEdit edit = new MethodEdit(owner, className, version, method, tried, firstId);
            edit.sparesConstants = sparesConstants;
            MethodPlanner.plan(edit, calls);
            if (edit.sites.isEmpty()) {
                return null;
            }
            String obstacle = !tooLong.isEmpty() && tooLong.contains(method.name + method.desc)
                    ? TOO_MUCH_CODE
                    : edit.obstacle(codeLength);
            if (obstacle == null) {
                for (int i = 0; isLighter && i < edit.sites.size(); i++) {
                    edit.sites.get(i).lacksProbes = true;
                }
                return edit;
            }
            ProbePlan lighter = tried.lighter();
            if (lighter == null) {
                ledger.skipped(method.name, obstacle);
                return null;
            }
            tried = lighter;
        }
    }

    private List<MethodNode> readMethods() {
        List<MethodNode> methods = new ArrayList<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        MethodNode method =
                                new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, exceptions);
                        methods.add(method);
                        return method;
                    }
                },
                0);
        return methods;
    }

    private byte[] write(MethodEdit[] edits, int firstId) {
        // Sharing the reader's constants keeps their indexes, and lets the untouched methods be copied whole.
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    private int next;

                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
                        MethodEdit edit = edits[next++];
                        if (edit == null) {
                            return out;
                        }
                        for (int[] parameter : edit.parameters) {
                            Counters.setParameter(firstId + parameter[0], parameter[1]);
                        }
                        for (int id : edit.sharedIds) {
                            Solo.share(firstId + id, 1);
                        }
                        edit.apply(firstId);
                        edit.method.accept(out);
                        return null;
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** A probe in such a body would stop running once C2 takes over. */
    private boolean isReplacedByJit(MethodNode method) {
        if (method.visibleAnnotations != null) {
            for (AnnotationNode annotation : method.visibleAnnotations) {
                if (annotation.desc.equals(INTRINSIC)) {
                    return true;
                }
            }
        }
        return CopyProbes.isCopyOf(owner, method.name);
    }
}
