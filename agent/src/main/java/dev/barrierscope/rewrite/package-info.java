/** Finds the sites in class files and puts probes around them. */
@NullMarked
package dev.barrierscope.rewrite;

import org.jspecify.annotations.NullMarked;
