/** Measured costs of barrier paths, and the estimates that they allow. */
@NullMarked
package dev.barrierscope.calibration;

import org.jspecify.annotations.NullMarked;
