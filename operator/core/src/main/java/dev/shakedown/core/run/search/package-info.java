/** Chooses the strengths at which a run tries its fault, to find where the target breaks. */
@NullMarked
package dev.shakedown.core.run.search;

import org.jspecify.annotations.NullMarked;
