# For `promtool test rules`. Each alert has series that must fire it and series that must not.
rule_files: [../../../../../helm/rules/alerts.yaml]
evaluation_interval: 5m
tests:
  - name: a failed experiment alerts once, however many replicas report it, until it passes
    interval: 5m
    input_series:
      - {series: 'shakedown_experiment_last_verdict{namespace="shop",experiment="a",verdict="Failed",pod="1"}', values: 1 1 0}
      - {series: 'shakedown_experiment_last_verdict{namespace="shop",experiment="a",verdict="Failed",pod="2"}', values: 1 1 0}
      - {series: 'shakedown_experiment_last_verdict{namespace="shop",experiment="b",verdict="Passed"}', values: 1 1 1}
    alert_rule_test:
      - alertname: ShakedownExperimentFailed
        eval_time: 5m
        exp_alerts:
          - exp_labels: {namespace: shop, experiment: a, severity: warning}
            exp_annotations:
              summary: Experiment shop/a showed a weakness in its last run.
              runbook_url: docs/runbook.md#shakedownexperimentfailed
      - {alertname: ShakedownExperimentFailed, eval_time: 10m, exp_alerts: []}

  - name: an abort at a limit alerts for an hour, a first one too, and a halt does not
    interval: 5m
    input_series:
      - {series: 'shakedown_experiment_aborts_total{namespace="shop",experiment="again",reason="Collateral"}', values: 1 1 2+0x30}
      - {series: 'shakedown_experiment_aborts_total{namespace="shop",experiment="first",reason="Collateral"}', values: _ _ 1+0x30}
      - {series: 'shakedown_experiment_aborts_total{namespace="shop",experiment="halted",reason="Halted"}', values: 0 0 1+0x30}
    alert_rule_test:
      - alertname: ShakedownExperimentHitLimit
        eval_time: 15m
        exp_alerts:
          - exp_labels: {namespace: shop, experiment: again, reason: Collateral, severity: warning}
            exp_annotations:
              summary: Experiment shop/again was aborted at a limit (Collateral).
              runbook_url: docs/runbook.md#shakedownexperimenthitlimit
          - exp_labels: {namespace: shop, experiment: first, reason: Collateral, severity: warning}
            exp_annotations:
              summary: Experiment shop/first was aborted at a limit (Collateral).
              runbook_url: docs/runbook.md#shakedownexperimenthitlimit
      - {alertname: ShakedownExperimentHitLimit, eval_time: 90m, exp_alerts: []}

  - name: a day without evidence alerts, across a change from Refused to Inconclusive
    interval: 5m
    input_series:
      - {series: 'shakedown_experiment_last_verdict{namespace="shop",experiment="a",verdict="Refused"}', values: 1+0x100 0+0x200}
      - {series: 'shakedown_experiment_last_verdict{namespace="shop",experiment="a",verdict="Inconclusive"}', values: 0+0x100 1+0x200}
      - {series: 'shakedown_experiment_last_verdict{namespace="shop",experiment="b",verdict="Refused"}', values: 1+0x100 0+0x200}
    alert_rule_test:
      - {alertname: ShakedownExperimentProvesNothing, eval_time: 23h, exp_alerts: []}
      - alertname: ShakedownExperimentProvesNothing
        eval_time: 24h5m
        exp_alerts:
          - exp_labels: {namespace: shop, experiment: a, severity: info}
            exp_annotations:
              summary: Experiment shop/a has been Refused or Inconclusive for a day.
              runbook_url: docs/runbook.md#shakedownexperimentprovesnothing

  - name: a fault of an hour is quiet, and one that goes on is not
    interval: 5m
    input_series:
      - {series: 'shakedown_fault_active{namespace="shop",experiment="a",fault="latency"}', values: 1+0x20}
      - {series: 'shakedown_fault_active{namespace="shop",experiment="b",fault="latency"}', values: 1+0x12 0+0x8}
    alert_rule_test:
      - {alertname: ShakedownFaultActiveTooLong, eval_time: 60m, exp_alerts: []}
      - alertname: ShakedownFaultActiveTooLong
        eval_time: 80m
        exp_alerts:
          - exp_labels: {namespace: shop, experiment: a, fault: latency, severity: critical}
            exp_annotations:
              summary: The latency fault of shop/a has been active for 75 minutes.
              runbook_url: docs/runbook.md#shakedownfaultactivetoolong

  - name: only Blocker and High findings that last are counted
    interval: 5m
    input_series:
      - {series: 'shakedown_audit_findings{namespace="shop",audit="a",check="pdb/x",severity="Blocker"}', values: 1+0x10}
      - {series: 'shakedown_audit_findings{namespace="shop",audit="a",check="probe/y",severity="High"}', values: 2+0x10}
      - {series: 'shakedown_audit_findings{namespace="shop",audit="b",check="pdb/z",severity="Medium"}', values: 9+0x10}
    alert_rule_test:
      - {alertname: ShakedownSevereFindings, eval_time: 25m, exp_alerts: []}
      - alertname: ShakedownSevereFindings
        eval_time: 35m
        exp_alerts:
          - exp_labels: {namespace: shop, audit: a, severity: warning}
            exp_annotations:
              summary: "Audit shop/a has Blocker or High findings: 3."
              runbook_url: docs/runbook.md#shakedownseverefindings

  - name: a message that is given up is reported for an hour
    interval: 5m
    input_series:
      - {series: 'shakedown_notifications_total{destination="team",result="dropped"}', values: 0+0x3 1+0x20}
      - {series: 'shakedown_notifications_total{destination="team",result="delivered"}', values: 0+1x24}
    alert_rule_test:
      - {alertname: ShakedownNotificationsDropped, eval_time: 15m, exp_alerts: []}
      - alertname: ShakedownNotificationsDropped
        eval_time: 25m
        exp_alerts:
          - exp_labels: {destination: team, severity: warning}
            exp_annotations:
              summary: Shakedown gave up a message to team.
              runbook_url: docs/runbook.md#shakedownnotificationsdropped
      - {alertname: ShakedownNotificationsDropped, eval_time: 90m, exp_alerts: []}

  - name: the operator is down only when every replica is
    interval: 5m
    input_series:
      - {series: 'up{job="shakedown",pod="1"}', values: 0+0x10}
      - {series: 'up{job="shakedown",pod="2"}', values: 1+0x4 0+0x6}
    alert_rule_test:
      - {alertname: ShakedownOperatorDown, eval_time: 20m, exp_alerts: []}
      - alertname: ShakedownOperatorDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Prometheus has not reached the Shakedown operator for 10 minutes.
              runbook_url: docs/runbook.md#shakedownoperatordown
