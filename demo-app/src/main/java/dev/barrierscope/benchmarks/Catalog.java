package dev.barrierscope.benchmarks;

import static dev.barrierscope.benchmarks.Dimension.Kind.JIT;
import static dev.barrierscope.benchmarks.Dimension.Kind.METHOD;
import static dev.barrierscope.benchmarks.Dimension.Kind.PARAMETER;
import static dev.barrierscope.benchmarks.Dimension.Kind.THREADS;

import java.util.List;
import java.util.Map;

/** Every test of the suite. */
final class Catalog {
    private static final String PACKAGE = "dev.barrierscope.benchmarks.tests.";
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private static final Dimension SOME_THREADS =
            Dimension.of("threads", THREADS, "1* " + Math.max(1, PROCESSORS / 2) + " " + PROCESSORS + "*");
    private static final Dimension LENGTH = Dimension.of("length", PARAMETER, "1 10* 100 1000 10000* 1000000");
    private static final Dimension ELEMENTS = Dimension.of("elements", PARAMETER, "10000* 100000 1000000* 4000000");
    private static final Dimension ROOTS = Dimension.of("roots", PARAMETER, "1* 1000 10000 100000*");

    static final List<Experiment> TESTS = List.of(
            garbage("alloc.peak.object", "Allocates and drops empty objects.", "Alloc.object", Map.of(), SOME_THREADS),
            garbage(
                    "alloc.peak.intarray",
                    "Allocates and drops int arrays.",
                    "Alloc.intarray",
                    Map.of(),
                    SOME_THREADS,
                    LENGTH),
            garbage(
                    "alloc.peak.refarray",
                    "Allocates and drops reference arrays.",
                    "Alloc.refarray",
                    Map.of(),
                    SOME_THREADS,
                    LENGTH),
            garbage(
                    "alloc.uninit.intarray",
                    "Allocates and drops int arrays that are not zeroed.",
                    "Uninit.intarray",
                    Map.of(),
                    LENGTH),
            live("retain", "array", "Allocates and drops objects beside a live array of objects."),
            live("retain", "linkedlist", "Allocates and drops objects beside a live linked list."),
            live("retain", "tree", "Allocates and drops objects beside a live binary tree."),
            live("retain", "hashmap", "Allocates and drops objects beside a live HashMap."),
            live("fragger", "array", "Replaces random elements of a live array."),
            live("fragger", "tree", "Replaces random leaves of a live binary tree."),
            live("fragger", "linkedlist", "Replaces every second link of a live linked list."),
            garbage(
                    "sieve.object",
                    "Passes over a million objects, each of which survives a pass with a chance in percent.",
                    "Sieve.object",
                    Map.of(),
                    Dimension.of("survival", PARAMETER, "0 10* 50 90* 99")),
            roots("strings", "interned strings"),
            roots("synchronizers", "inflated monitors that a thread holds"),
            roots("locals", "references in the frames of a deep stack"),
            garbage(
                    "roots.classes",
                    "Allocates and drops objects on all processors beside generated classes.",
                    "Classes.allocate",
                    Map.of(),
                    Dimension.of("threads", THREADS, PROCESSORS + "*"),
                    Dimension.of("classes", PARAMETER, "1* 100 10000 100000*"),
                    Dimension.of("loaders", PARAMETER, "1* 30 1000*")),
            field("runtime.reads.plain", "Reads one plain field.", "PlainFields.read_"),
            field("runtime.reads.volatile", "Reads one volatile field.", "VolatileFields.read_"),
            field("runtime.writes.plain", "Writes one plain field.", "PlainFields.write_"),
            field("runtime.writes.volatile", "Writes one volatile field.", "VolatileFields.write_"),
            new Experiment(
                    "barriers.g1",
                    "Stores one reference on each path of G1's barriers. Epsilon runs the same loops without them.",
                    "dev.barrierscope.calibration.kernels.Kernels.",
                    Map.of(),
                    false,
                    List.of(Dimension.of(
                            "path",
                            METHOD,
                            "satb_inactive* satb_null* satb_enqueue* satb_buffer_full* card_same_region* card_null*"
                                    + " card_young* card_dirty* card_enqueue* card_buffer_full*"))));

    private Catalog() {}

    private static Experiment garbage(
            String name, String description, String benchmark, Map<String, String> fixed, Dimension... dimensions) {
        return new Experiment(name, description, PACKAGE + benchmark, fixed, true, List.of(dimensions));
    }

    private static Experiment live(String method, String shape, String description) {
        return garbage(method + "." + shape, description, "Live." + method, Map.of("shape", shape), ELEMENTS);
    }

    private static Experiment roots(String kind, String what) {
        String description = "Allocates and drops objects beside " + what + ".";
        return garbage("roots." + kind, description, "Roots.allocate", Map.of("kind", kind), ROOTS);
    }

    private static Experiment field(String name, String description, String benchmark) {
        return new Experiment(
                name,
                description + " In brackets: the difference from none.",
                PACKAGE + benchmark,
                Map.of(),
                false,
                List.of(
                        Dimension.of("jit", JIT, "interpreter* c1* c2*"),
                        Dimension.of("type", METHOD, "none* boolean byte short char int* long float double Object*")));
    }
}
