/** The profiler's parts that need the agent's classes. They are hidden like those, and cannot see JMH. */
@NullMarked
package dev.barrierscope.jmh.hidden;

import org.jspecify.annotations.NullMarked;
