/** Reaches the agent in another JVM: checks the process, and carries a request and its answer. */
@NullMarked
package dev.barrierscope.attach;

import org.jspecify.annotations.NullMarked;
