package dev.barrierscope.collect;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Messages;
import dev.barrierscope.rewrite.CalledFromC1;
import dev.barrierscope.rewrite.CompilerDirective;
import dev.barrierscope.rewrite.Rewriting;
import dev.barrierscope.runtime.Layout;
import dev.barrierscope.runtime.Rehearsal;
import dev.barrierscope.runtime.Trap;
import dev.barrierscope.stub.misc.Unsafe;
import dev.barrierscope.vm.ArrayLayout;
import dev.barrierscope.vm.Memory;
import dev.barrierscope.vm.MissingSymbol;
import dev.barrierscope.vm.PerfCounters;
import dev.barrierscope.vm.Vm;
import dev.barrierscope.vm.VmTables;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Defines the runtime's classes into {@code java.lang}, once for the life of the JVM, and tells them its layout. */
final class RuntimeInstaller {
    /** These go into {@code jdk.internal.misc}, out of the application's reach. */
    private static final List<String> CLOSED_CLASSES = List.of("Layout", "Listener", "Controls");

    /** Nothing can be found lazily in there, so this lists every other class. */
    private static final List<String> CLASSES = List.of(
            "Queue",
            "Lane",
            "LaneMemory",
            "Lanes",
            "Solo",
            "Threads$Owner",
            "Threads",
            "Counters",
            "Timings",
            "Hooks",
            "Tlab",
            "Lengths",
            "Fingerprint",
            "PlainClasses",
            "Allocations",
            "Samples",
            "Outlined",
            "Rehearsal",
            "Queues");

    private static final List<String> INLINED_CLASSES = List.of("Counters", "Allocations", "Samples", "Queues");

    private static boolean installed;
    private static @Nullable String whyNoTlabs;
    private static @Nullable String whyNoSizes;

    private RuntimeInstaller() {}

    /** Call it on a platform thread. */
    static synchronized void install(Vm vm, Messages messages) throws IOException, ReflectiveOperationException {
        if (!installed) {
            CompilerDirective.add(vm.access());
            define();
            Layout.threadTableLength = threadTableLength();
            describeObjects(vm.tables());
            describeTlabs(vm);
            Layout.pauseCounter = pauseCounter(vm.tables());
            MethodHandles.lookup().ensureInitialized(Trap.class);
            // Queues comes last, and waits until it is known what there is to observe.
            for (String name : CLASSES.subList(0, CLASSES.size() - 1)) {
                Class.forName("java.lang.Barrierscope" + name, true, null);
            }
            Rehearsal.ofCountsAndAllocations();
            installed = true;
        }
        // Without any tables, the user has been told already.
        if (vm.collector() != Collector.UNKNOWN && whyNoTlabs != null) {
            messages.reduced("TLAB refills are left out: " + whyNoTlabs);
        }
        if (vm.collector() != Collector.UNKNOWN && whyNoSizes != null) {
            messages.reduced("the sizes of objects are left out: " + whyNoSizes);
        }
    }

    static synchronized boolean seesTlabs() {
        return whyNoTlabs == null;
    }

    static synchronized boolean knowsSizes() {
        return whyNoSizes == null;
    }

    private static void define() throws IOException {
        URI location = URI.create(RuntimeInstaller.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        try (ZipFile jar = new ZipFile(new File(location))) {
            for (List<String> names : List.of(CLOSED_CLASSES, List.of("Trap"), CLASSES)) {
                for (String name : names) {
                    define(name, jar);
                }
            }
        }
    }

    private static void define(String name, ZipFile jar) throws IOException {
        try (InputStream in = jar.getInputStream(jar.getEntry("boot/Barrierscope" + name + ".bin"))) {
            byte[] plain = in.readAllBytes();
            byte[] classFile = INLINED_CLASSES.contains(name) ? CalledFromC1.mark(plain) : plain;
            Unsafe.getUnsafe().defineClass(null, classFile, 0, classFile.length, null, null);
        }
    }

    /** Threads that are made from now on get ids that fit; those that run already may need a longer table. */
    private static int threadTableLength() {
        long id = Unsafe.getUnsafe().objectFieldOffset(Thread.class, "tid");
        List<Thread> threads = Rewriting.runningThreads();
        for (int length = 1 << 16; ; length *= 2) {
            Set<Long> entries = new HashSet<>();
            for (Thread thread : threads) {
                entries.add(Unsafe.getUnsafe().getLong(thread, id) & (length - 1));
            }
            if (entries.size() == threads.size() || length == 1 << 21) {
                return length;
            }
        }
    }

    private static void describeObjects(VmTables tables) {
        Layout.intArrayBase = ArrayLayout.base(int[].class);
        Layout.referenceArrayShape = Objects.requireNonNull(ArrayLayout.shapes().get('L'));
        Layout.objectAlignment = Long.BYTES;
        try {
            Layout.objectAlignment = tables.intFlag("ObjectAlignmentInBytes");
            long klass = Memory.intAt(tables.get("java_lang_Class::_klass_offset"));
            long helper = tables.get("Klass::_layout_helper");
            int ofIntArray = Memory.intAt(Unsafe.getUnsafe().getLong(int[].class, klass) + helper);
            if (((ofIntArray >>> 16) & 255) != Layout.intArrayBase) {
                throw new MissingSymbol("the self-check of Klass::_layout_helper failed");
            }
            Layout.klass = klass;
            Layout.layoutHelper = helper;
        } catch (MissingSymbol e) {
            whyNoSizes = e.getMessage();
        }
    }

    private static void describeTlabs(Vm vm) {
        VmTables tables = vm.tables();
        String type = "ThreadLocalAllocBuffer::";
        try {
            if (whyNoSizes != null || !tables.isOn("UseTLAB")) {
                throw new MissingSymbol(whyNoSizes != null ? whyNoSizes : "this JVM runs with -XX:-UseTLAB");
            }
            long tlab = tables.get("Thread::_tlab");
            Layout.tlabStart = tlab + tables.get(type + "_start");
            Layout.tlabEnd = tlab + tables.get(type + "_end");
            Layout.tlabWasteLimit = tlab + tables.get(type + "_refill_waste_limit");
            Layout.tlabRefills = tlab + tables.get(type + "_number_of_refills", type + "_num_refills");
            Layout.tlabOutside = tlab + tables.get(type + "_slow_allocations", type + "_num_slow_allocations");
            Layout.allocatedBytes = tables.get("Thread::_allocated_bytes");
            String reserve = type + "_reserve_for_allocation_prefetch";
            Layout.tlabReserve = tables.has(reserve) ? (long) Memory.intAt(tables.get(reserve)) * Long.BYTES : 0;
            Layout.retiresConcurrently = vm.collector() == Collector.ZGC || vm.collector() == Collector.SHENANDOAH;
            Layout.refillsAfterCollecting = Layout.retiresConcurrently || vm.collector() == Collector.G1;
            long top = tlab + tables.get(type + "_top");
            checkTop(Memory.javaThread(Thread.currentThread()) + top);
            Layout.tlabTop = top;
        } catch (MissingSymbol e) {
            whyNoTlabs = e.getMessage();
        }
    }

    /** An allocation has to move the word by its size; one that refills the TLAB does not, so there are a few. */
    private static void checkTop(long top) throws MissingSymbol {
        int length = 512 - ArrayLayout.base(byte[].class);
        byte[][] kept = new byte[16][];
        for (int i = 0; i < kept.length; i++) {
            long before = Memory.longAt(top);
            kept[i] = new byte[length];
            if (Memory.longAt(top) - before == 512) {
                return;
            }
        }
        throw new MissingSymbol("the self-check of ThreadLocalAllocBuffer::_top failed");
    }

    /** Every pause is a safepoint. Collections are the next best thing to count, though a concurrent one has several. */
    private static long pauseCounter(VmTables tables) {
        try {
            Long safepoints = PerfCounters.addresses(tables).get("sun.rt.safepoints");
            return safepoints != null
                    ? safepoints
                    : tables.pointer("Universe::_collectedHeap") + tables.get("CollectedHeap::_total_collections");
        } catch (MissingSymbol e) {
            return 0;
        }
    }
}
