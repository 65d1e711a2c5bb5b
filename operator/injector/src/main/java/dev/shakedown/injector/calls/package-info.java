/** Times a victim's calls from the headers of its packets. */
@NullMarked
package dev.shakedown.injector.calls;

import org.jspecify.annotations.NullMarked;
