/**
 * Watches the calls that a victim makes: whom it calls, how long it waits, and how often it tries.
 */
@NullMarked
package dev.shakedown.core.fault.calls;

import org.jspecify.annotations.NullMarked;
