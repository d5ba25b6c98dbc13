/** What was measured, as immutable values, and its file format. */
@NullMarked
package dev.barrierscope.model;

import org.jspecify.annotations.NullMarked;
