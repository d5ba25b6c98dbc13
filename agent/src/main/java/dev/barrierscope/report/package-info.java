/** Shows profiles and comparisons to people, as text and as a page. */
@NullMarked
package dev.barrierscope.report;

import org.jspecify.annotations.NullMarked;
