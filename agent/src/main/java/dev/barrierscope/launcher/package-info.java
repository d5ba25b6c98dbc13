/** The entry points, and the loader that hides everything else from the application. */
@NullMarked
package dev.barrierscope.launcher;

import org.jspecify.annotations.NullMarked;
