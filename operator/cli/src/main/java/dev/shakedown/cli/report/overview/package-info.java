/** What the first screen of a report says, worked out from audits and experiments. */
@NullMarked
package dev.shakedown.cli.report.overview;

import org.jspecify.annotations.NullMarked;
