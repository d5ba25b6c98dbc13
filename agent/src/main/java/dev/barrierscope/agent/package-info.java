/** Wires the parts together, and starts and ends a measurement. */
@NullMarked
package dev.barrierscope.agent;

import org.jspecify.annotations.NullMarked;
