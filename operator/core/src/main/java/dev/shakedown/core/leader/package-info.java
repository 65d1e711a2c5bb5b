/** Which pod of a target leads, from what a Lease or the pods have said. */
@NullMarked
package dev.shakedown.core.leader;

import org.jspecify.annotations.NullMarked;
