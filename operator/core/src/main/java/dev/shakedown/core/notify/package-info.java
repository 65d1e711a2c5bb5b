/** What people are told, in which format, and when a delivery is tried again. */
@NullMarked
package dev.shakedown.core.notify;

import org.jspecify.annotations.NullMarked;
