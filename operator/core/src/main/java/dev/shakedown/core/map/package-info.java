/** An audit's dependencies as a graph, for whatever draws or exports them. */
@NullMarked
package dev.shakedown.core.map;

import org.jspecify.annotations.NullMarked;
