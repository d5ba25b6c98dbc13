/** Stands in for what {@code java.lang} shows only to its own classes, which the probes are. */
@NullMarked
package dev.barrierscope.stub.lang;

import org.jspecify.annotations.NullMarked;
