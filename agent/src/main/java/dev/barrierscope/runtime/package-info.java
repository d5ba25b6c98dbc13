/**
 * The probes that rewritten code calls. The build renames these classes to {@code java.lang.Barrierscope*}, where every
 * class loader finds them and HotSpot honours their inlining annotations.
 *
 * <p>They run on application threads, anywhere: inside {@code java.util}, between {@code new} and its constructor, at
 * the end of the stack. So they use nothing that may be rewritten, link nothing lazily, and pass an application's object
 * to no method that is not inlined, unless they sample it.
 */
@NullMarked
package dev.barrierscope.runtime;

import org.jspecify.annotations.NullMarked;
