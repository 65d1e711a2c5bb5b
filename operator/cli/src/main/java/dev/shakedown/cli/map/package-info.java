/** {@code shakedown map}: who calls whom, for a terminal. */
@NullMarked
package dev.shakedown.cli.map;

import org.jspecify.annotations.NullMarked;
