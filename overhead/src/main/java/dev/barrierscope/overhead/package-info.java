/** Measures what the agent and its peers cost real programs. */
@NullMarked
package dev.barrierscope.overhead;

import org.jspecify.annotations.NullMarked;
