package dev.shakedown.cli.report.overview;

import org.jspecify.annotations.Nullable;

/**
 * One thing to fix.
 *
 * @param grounds the severity of its finding, or Failed for an experiment that no finding explains
 * @param experiment the one to look at, as NAMESPACE/NAME
 */
public record Priority(
    String grounds, String subject, String action, String because, @Nullable String experiment) {}
