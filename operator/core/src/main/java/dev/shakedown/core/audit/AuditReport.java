package dev.shakedown.core.audit;

import dev.shakedown.api.audit.Exemption;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.LedgerEntry;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.api.audit.WhatIf;
import java.util.List;

/**
 * The result of an audit.
 *
 * @param findings worst first
 * @param whatIf those that do harm first
 * @param furtherWhatIfs how many more there are, which nobody wanted worked out
 */
public record AuditReport(
    Summary summary,
    List<Finding> findings,
    List<LedgerEntry> ledger,
    List<WhatIf> whatIf,
    int furtherWhatIfs,
    List<Exemption.Use> exceptions) {}
