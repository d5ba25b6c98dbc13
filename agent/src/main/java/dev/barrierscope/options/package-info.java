/** The agent's options and their parser. */
@NullMarked
package dev.barrierscope.options;

import org.jspecify.annotations.NullMarked;
