/** The collector's side: pauses, phases, heap, allocation and CPU time, from the JVM's own sources. */
@NullMarked
package dev.barrierscope.gc;

import org.jspecify.annotations.NullMarked;
