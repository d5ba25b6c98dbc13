/** Stands in for what the JDK shows only to the packages that the probes are defined into. */
@NullMarked
package dev.barrierscope.stub.lang;

import org.jspecify.annotations.NullMarked;
