/** Reads the running HotSpot: its tables, flags, collector and object layout. */
@NullMarked
package dev.barrierscope.vm;

import org.jspecify.annotations.NullMarked;
