/**
 * Finds whom a workload calls, and measures each call: from the runs so far to the next run, and to
 * what is known.
 */
@NullMarked
package dev.shakedown.core.campaign.dependency;

import org.jspecify.annotations.NullMarked;
