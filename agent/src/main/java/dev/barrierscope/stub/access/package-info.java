/** Stands in for {@code jdk.internal.access}. */
@NullMarked
package dev.barrierscope.stub.access;

import org.jspecify.annotations.NullMarked;
