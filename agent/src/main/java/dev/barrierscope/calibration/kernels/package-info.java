/** JMH benchmarks that each take one barrier path. They are packed as a jar of their own, and run only in forks. */
@NullMarked
package dev.barrierscope.calibration.kernels;

import org.jspecify.annotations.NullMarked;
