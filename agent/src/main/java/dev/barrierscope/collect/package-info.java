/** Installs the probes' runtime, serves its slow paths, and turns its counters into figures. */
@NullMarked
package dev.barrierscope.collect;

import org.jspecify.annotations.NullMarked;
