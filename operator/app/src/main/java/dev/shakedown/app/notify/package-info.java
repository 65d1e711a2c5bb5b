/** Delivers notifications, on threads and connections that no run waits for. */
@NullMarked
package dev.shakedown.app.notify;

import org.jspecify.annotations.NullMarked;
