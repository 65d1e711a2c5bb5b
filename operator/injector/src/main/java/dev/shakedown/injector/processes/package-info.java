/** Finds the processes of a container, and stops or kills them. */
@NullMarked
package dev.shakedown.injector.processes;

import org.jspecify.annotations.NullMarked;
