/** One class for each collector, which knows what its barriers test and where to read that. */
@NullMarked
package dev.barrierscope.barrier;

import org.jspecify.annotations.NullMarked;
