# Plain Prometheus rules. The chart wraps them in a PrometheusRule, and puts monitoring.runbookUrl
# in place of docs/runbook.md.
groups:
  - name: shakedown
    rules:
      - alert: ShakedownExperimentFailed
        expr: max by (namespace, experiment) (shakedown_experiment_last_verdict{verdict="Failed"}) == 1
        labels: {severity: warning}
        annotations:
          summary: Experiment {{ $labels.namespace }}/{{ $labels.experiment }} showed a weakness in its last run.
          runbook_url: docs/runbook.md#shakedownexperimentfailed

      - alert: ShakedownExperimentHitLimit
        # A series begins with its first abort, which increase() cannot see. The reasons left out
        # mean that a person stopped the run.
        expr: >-
          max by (namespace, experiment, reason) (
            increase(shakedown_experiment_aborts_total[1h]) > 0
            or (shakedown_experiment_aborts_total > 0 unless shakedown_experiment_aborts_total offset 1h)
          )
          unless on (reason) shakedown_experiment_aborts_total{reason=~"Halted|Suspended|SpecChanged|OptedOut"}
        labels: {severity: warning}
        annotations:
          summary: Experiment {{ $labels.namespace }}/{{ $labels.experiment }} was aborted at a limit ({{ $labels.reason }}).
          runbook_url: docs/runbook.md#shakedownexperimenthitlimit

      - alert: ShakedownExperimentProvesNothing
        expr: max by (namespace, experiment) (shakedown_experiment_last_verdict{verdict=~"Refused|Inconclusive"}) == 1
        for: 1d
        labels: {severity: info}
        annotations:
          summary: Experiment {{ $labels.namespace }}/{{ $labels.experiment }} has been Refused or Inconclusive for a day.
          runbook_url: docs/runbook.md#shakedownexperimentprovesnothing

      - alert: ShakedownFaultActiveTooLong
        expr: max by (namespace, experiment, fault) (shakedown_fault_active) == 1
        for: 75m
        labels: {severity: critical}
        annotations:
          summary: The {{ $labels.fault }} fault of {{ $labels.namespace }}/{{ $labels.experiment }} has been active for 75 minutes.
          runbook_url: docs/runbook.md#shakedownfaultactivetoolong

      - alert: ShakedownSevereFindings
        expr: >-
          sum by (namespace, audit) (
            max by (namespace, audit, check, severity) (shakedown_audit_findings{severity=~"Blocker|High"})
          ) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Audit {{ $labels.namespace }}/{{ $labels.audit }} has Blocker or High findings: {{ $value }}."
          runbook_url: docs/runbook.md#shakedownseverefindings

      - alert: ShakedownNotificationsDropped
        expr: sum by (destination) (increase(shakedown_notifications_total{result="dropped"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: Shakedown gave up a message to {{ $labels.destination }}.
          runbook_url: docs/runbook.md#shakedownnotificationsdropped

      - alert: ShakedownOperatorDown
        expr: absent(up{job="shakedown"} == 1)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Prometheus has not reached the Shakedown operator for 10 minutes.
          runbook_url: docs/runbook.md#shakedownoperatordown
