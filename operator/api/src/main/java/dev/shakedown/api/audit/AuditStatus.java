package dev.shakedown.api.audit;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Condition;
import dev.shakedown.api.Lists;
import io.fabric8.generator.annotation.Default;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of the latest audit. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record AuditStatus(
    @JsonPropertyDescription("The generation of the spec that this status describes.")
        @Default("-1")
        long observedGeneration,
    @JsonPropertyDescription("Ready, Reconciling, Stalled and Passed.") List<Condition> conditions,
    @JsonPropertyDescription(
            "When this result was written. An audit that finds the same writes nothing, unless the"
                + " schedule asked for it.")
        @Nullable Instant lastRunTime,
    @JsonPropertyDescription("When the schedule is next due.") @Nullable Instant nextRunTime,
    @JsonPropertyDescription("Counts of all findings, those left out included.")
        @Nullable Summary summary,
    @JsonPropertyDescription("The findings, worst first, as many as fit.") List<Finding> findings,
    @JsonPropertyDescription("What is known about each of the 14 areas of reliability.")
        List<LedgerEntry> ledger,
    @JsonPropertyDescription(
            "What losing a node or a zone does to each workload, with those that it harms first.")
        List<WhatIf> whatIf,
    @JsonPropertyDescription(
            "Each workload against each fault of verify, and against those of your own"
                + " experiments.")
        List<MatrixCell> matrix,
    @JsonPropertyDescription("What became of each exception.") List<Exemption.Use> exceptions,
    @JsonPropertyDescription(
            "The resources that could not be listed. Checks that need them stay silent.")
        List<String> notSeen,
    @JsonPropertyDescription("How many entries were left out so that the status fits in etcd.")
        @Nullable Omitted omitted,
    @JsonPropertyDescription("Who calls whom, and how much each caller needs it.")
        List<Dependency> dependencies,
    @JsonPropertyDescription("With verify: what will run, and what it has cost.")
        @Nullable VerifyProgress plan)
    implements AuditStatusBuilder.With {

  public static final AuditStatus NONE =
      AuditStatusBuilder.builder().observedGeneration(-1).build();

  public AuditStatus {
    conditions = Lists.orEmpty(conditions);
    findings = Lists.orEmpty(findings);
    ledger = Lists.orEmpty(ledger);
    whatIf = Lists.orEmpty(whatIf);
    matrix = Lists.orEmpty(matrix);
    exceptions = Lists.orEmpty(exceptions);
    notSeen = Lists.orEmpty(notSeen);
    dependencies = Lists.orEmpty(dependencies);
  }

  public AuditStatus(
      long observedGeneration,
      List<Condition> conditions,
      @Nullable Instant lastRunTime,
      @Nullable Instant nextRunTime,
      @Nullable Summary summary,
      List<Finding> findings,
      List<LedgerEntry> ledger,
      List<WhatIf> whatIf,
      List<MatrixCell> matrix,
      List<Exemption.Use> exceptions,
      List<String> notSeen,
      @Nullable Omitted omitted) {
    this(
        observedGeneration,
        conditions,
        lastRunTime,
        nextRunTime,
        summary,
        findings,
        ledger,
        whatIf,
        matrix,
        exceptions,
        notSeen,
        omitted,
        List.of(),
        null);
  }

  public static AuditStatus of(ReliabilityAudit audit) {
    return requireNonNullElse(audit.getStatus(), NONE);
  }

  /** The entries that did not fit. */
  public record Omitted(
      @JsonPropertyDescription("Left out of findings.") int findings,
      @JsonPropertyDescription("Left out of whatIf.") int whatIf,
      @JsonPropertyDescription("Left out of matrix.") int matrix,
      @JsonPropertyDescription("Left out of dependencies.")
          @JsonInclude(JsonInclude.Include.NON_DEFAULT)
          int dependencies) {

    public Omitted(int findings, int whatIf, int matrix) {
      this(findings, whatIf, matrix, 0);
    }
  }
}
