/** Fixed units of work, each of which returns a checksum. */
@NullMarked
package dev.barrierscope.overhead.workloads;

import org.jspecify.annotations.NullMarked;
