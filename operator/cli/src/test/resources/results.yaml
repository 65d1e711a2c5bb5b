# An audit and a run, with TEXT wherever a user's words can end up.
apiVersion: shakedown.dev/v1alpha1
kind: ReliabilityAudit
metadata: {name: TEXT, namespace: TEXT}
status:
  summary: {workloads: 2, total: 2, high: 1, medium: 1, checks: []}
  notSeen: [TEXT]
  findings:
    - &finding
      check: pdb/missing
      severity: Medium
      class: Improvement
      basis: Inferred
      resource: &workload {kind: TEXT, namespace: TEXT, name: TEXT}
      evidence: TEXT
      scenario: TEXT
      impact: TEXT
      fix: {summary: TEXT, patch: TEXT}
    - {<<: *finding, check: shutdown/no-drain-delay, severity: High, class: Defect, basis: Forced}
  matrix:
    - {resource: *workload, fault: podKill, state: Failed, message: TEXT}
    - {resource: {kind: Z, name: z}, fault: podKill, state: Untried, message: TEXT}
  whatIf: [{resource: *workload, pods: 1, losses: [{domain: Node, name: TEXT, podsLeft: 0, servicesDown: [TEXT]}]}]
  dependencies:
    - {from: *workload, to: {kind: External, name: TEXT}, basis: Forced, need: Hard, believed: Soft, timeout: TEXT, tolerates: TEXT, reason: TEXT}
    - {from: *workload, to: {kind: Service, name: TEXT}, servedBy: [*workload], basis: Observed, need: Unknown, reason: TEXT}
  plan: {state: Running, message: TEXT, time: TEXT, timeLeft: TEXT, requests: 900, lostRequests: 31, warnings: [TEXT], steps: [{workload: TEXT, fault: partition, peer: TEXT, state: Failed}]}
  ledger: [{area: Retries, state: Deferred, experiment: TEXT}]
---
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: TEXT}
spec: {target: {workload: {kind: TEXT, name: TEXT}}, fault: {podKill: {}}, after: {experiment: TEXT}}
status:
  fault: TEXT
  unrecovered: {run: TEXT}
  history:
    - &past {id: TEXT, verdict: Failed, reason: TEXT, message: TEXT, startedAt: "2097-01-01T00:00:00Z", finishedAt: "2097-01-01T00:00:09Z", recoveryTime: TEXT, victims: [TEXT], images: [TEXT], probes: [{name: TEXT, p99: TEXT}]}
    - {<<: *past, verdict: Passed, images: [TEXT-1]}
  run:
    id: TEXT
    verdict: Failed
    message: TEXT
    startedAt: 2027-01-01T00:00:00Z
    injectedAt: 2027-01-01T00:00:01Z
    images: [TEXT]
    also: [{fault: TEXT, victims: [{name: TEXT}], proof: {proven: true, message: TEXT}}]
    search: {holds: 900ms, breaks: TEXT}
    timeline: [{time: "2027-01-01T00:00:01Z", event: Injected, message: TEXT}]
    probes:
      - name: TEXT
        target: TEXT
        during: {requests: 20, failed: 7}
        series:
          - {time: "2027-01-01T00:00:00Z", requests: 20, failed: 0, peak: 3.5}
          - {time: "2027-01-01T00:00:01Z", requests: 20, failed: 7, peak: 9}
