/** The GC benchmark suite: its command line, runner and report. */
@NullMarked
package dev.barrierscope.benchmarks;

import org.jspecify.annotations.NullMarked;
