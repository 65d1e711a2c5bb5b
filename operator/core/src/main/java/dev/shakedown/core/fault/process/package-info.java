/** Faults on the processes of one container: a crash, a pause, and a shortage of CPU. */
@NullMarked
package dev.shakedown.core.fault.process;

import org.jspecify.annotations.NullMarked;
