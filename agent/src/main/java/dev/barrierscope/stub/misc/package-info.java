/** Stands in for {@code jdk.internal.misc} at compile time; the build relocates references to the real package. */
@NullMarked
package dev.barrierscope.stub.misc;

import org.jspecify.annotations.NullMarked;
