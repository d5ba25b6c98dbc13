/** The JMH profiler. It lives on the class path beside JMH, and reaches the rest of the jar by name. */
@NullMarked
package dev.barrierscope.jmh;

import org.jspecify.annotations.NullMarked;
