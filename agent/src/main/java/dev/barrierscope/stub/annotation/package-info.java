/** Stands in for {@code jdk.internal.vm.annotation}, which HotSpot honours in boot classes. */
@NullMarked
package dev.barrierscope.stub.annotation;

import org.jspecify.annotations.NullMarked;
