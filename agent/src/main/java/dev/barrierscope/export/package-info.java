/** Hands snapshots to the outside: meters, HTTP and files. */
@NullMarked
package dev.barrierscope.export;

import org.jspecify.annotations.NullMarked;
