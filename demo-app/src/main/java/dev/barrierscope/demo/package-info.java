/** A small shop service to try the agent on. It knows nothing of the agent. */
@NullMarked
package dev.barrierscope.demo;

import org.jspecify.annotations.NullMarked;
