/** The suite's JMH benchmarks. The catalog gives their names and the values of their parameters. */
@NullMarked
package dev.barrierscope.benchmarks.tests;

import org.jspecify.annotations.NullMarked;
