/** What an experiment remembers of its finished runs, within a bounded status. */
@NullMarked
package dev.shakedown.core.run.history;

import org.jspecify.annotations.NullMarked;
