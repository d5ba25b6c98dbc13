/** The command line, one class for each command. */
@NullMarked
package dev.barrierscope.cli;

import org.jspecify.annotations.NullMarked;
