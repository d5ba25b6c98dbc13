/** Runs one program under several collectors, and says what each costs and why. */
@NullMarked
package dev.barrierscope.compare;

import org.jspecify.annotations.NullMarked;
