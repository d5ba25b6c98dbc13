/** The name under which HotSpot offers its testing interface. It is packed with the calibration kernels only. */
@NullMarked
package jdk.test.whitebox;

import org.jspecify.annotations.NullMarked;
