package dev.barrierscope.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/** A straight run of code: it is entered only at its start, and ends at a branch or at a call that may not return. */
final class Run {
    final List<ProbedSite> sites = new ArrayList<>(2);
    final List<Run> successors = new ArrayList<>(2);
    final List<Run> predecessors = new ArrayList<>(2);

    /** Its place in the method; runs that are only referred to so far have none. */
    int position = -1;

    @Nullable
    AbstractInsnNode first;

    @Nullable
    AbstractInsnNode firstSite;

    /** Whether control also arrives otherwise than from its predecessors: at the method's start, or by an exception. */
    boolean enteredFromOutside;

    /** Whether each thread that enters it goes on to a later run at once, with no chance of an exception. */
    boolean passesThrough = true;

    /** Whether it is in a loop without a call, an allocation or a reference store. */
    boolean inTightLoop;

    /** The counters whose sum is the number of times it was entered, once chosen. */
    int @Nullable [] terms;

    void leadsTo(Run next) {
        if (!successors.contains(next)) {
            successors.add(next);
            next.predecessors.add(this);
        }
    }

    boolean hasOneWayIn() {
        return !enteredFromOutside && predecessors.size() == 1;
    }
}
