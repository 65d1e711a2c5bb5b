# Generated from operator/api by `make crds`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: reliabilityaudits.shakedown.dev
spec:
  group: shakedown.dev
  names:
    kind: ReliabilityAudit
    categories:
    - shakedown
    plural: reliabilityaudits
    shortNames:
    - raudit
    singular: reliabilityaudit
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.conditions[?(@.type==\"Passed\")].status"
      name: Passed
      priority: 0
      type: string
    - jsonPath: .status.summary.workloads
      name: Workloads
      priority: 0
      type: integer
    - jsonPath: .status.summary.blocker
      name: Blocker
      priority: 0
      type: integer
    - jsonPath: .status.summary.high
      name: High
      priority: 0
      type: integer
    - jsonPath: .status.summary.medium
      name: Medium
      priority: 0
      type: integer
    - jsonPath: .status.summary.low
      name: Low
      priority: 0
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      priority: 0
      type: date
    - jsonPath: ".status.conditions[?(@.type==\"Passed\")].message"
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              exceptions:
                description: "Findings to hide, each with a reason and perhaps an expiry."
                items:
                  properties:
                    check:
                      description: "The check, as topic/name, or topic/* for a whole topic."
                      maxLength: 80
                      type: string
                      x-kubernetes-validations:
                      - message: "must be topic/name or topic/*, such as rollout/single-replica"
                        rule: "self.matches('^[a-z]+/([a-z0-9-]+|[*])$')"
                    reason:
                      description: Why the finding is acceptable.
                      maxLength: 512
                      type: string
                      x-kubernetes-validations:
                      - message: must say why the finding is acceptable
                        rule: "self.matches('[^ ]')"
                    resource:
                      description: The object that it covers. Leave it out to cover all.
                      properties:
                        kind:
                          description: "The object's kind, such as Deployment."
                          maxLength: 63
                          minLength: 1
                          type: string
                        name:
                          description: The object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: "The object's namespace. In an exception, leave it out to match any that is audited."
                          maxLength: 63
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    until:
                      description: "The last day on which it holds, in UTC, such as 2027-06-01. The default is for ever."
                      maxLength: 10
                      type: string
                      x-kubernetes-validations:
                      - message: must be a date such as 2027-06-01
                        rule: "self.matches('^([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)$')"
                  required:
                  - check
                  - reason
                  type: object
                maxItems: 256
                type: array
              failOn:
                default: High
                description: The condition Passed is False when a finding is at least this severe.
                enum:
                - Blocker
                - High
                - Low
                - Medium
                type: string
              namespaceSelector:
                description: "The namespaces to audit, where {} is all. Only for an audit in the operator's namespace. The default is the audit's own."
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label's key.
                          maxLength: 317
                          minLength: 1
                          type: string
                        operator:
                          description: How the label is compared.
                          enum:
                          - DoesNotExist
                          - Exists
                          - In
                          - NotIn
                          type: string
                        values:
                          description: The values for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - message: "values must be given for In and NotIn, and left out for Exists and DoesNotExist"
                        rule: "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)"
                    maxItems: 32
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all be present with these values.
                    type: object
                type: object
              schedule:
                description: When to audit even though nothing has changed. An audit always runs again when something in scope changes.
                properties:
                  cron:
                    description: "Five cron fields (minute, hour, day of month, month, day of week), or @hourly, @daily, @weekly, @monthly or @yearly."
                    maxLength: 128
                    type: string
                    x-kubernetes-validations:
                    - message: "must be five cron fields such as \"0 10 * * 1-5\", or a name such as @daily"
                      rule: "self.matches('^ *(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|([0-9A-Za-z*?/,-]+ +){4}[0-9A-Za-z*?/,-]+) *$')"
                  timeZone:
                    description: "The IANA time zone of the schedule, such as Europe/Berlin. The default is UTC."
                    maxLength: 64
                    minLength: 1
                    type: string
                required:
                - cron
                type: object
              selector:
                description: "The workloads to report on, by their own labels or their pods'. The default is all."
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label's key.
                          maxLength: 317
                          minLength: 1
                          type: string
                        operator:
                          description: How the label is compared.
                          enum:
                          - DoesNotExist
                          - Exists
                          - In
                          - NotIn
                          type: string
                        values:
                          description: The values for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - message: "values must be given for In and NotIn, and left out for Exists and DoesNotExist"
                        rule: "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)"
                    maxItems: 32
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all be present with these values.
                    type: object
                type: object
              verify:
                description: "Write and run the experiments that test the findings, one at a time, and again when a pod template changes. The namespace must have opted in."
                properties:
                  baseline:
                    default: 10s
                    description: The baseline of each experiment.
                    maxLength: 32
                    x-kubernetes-validations:
                    - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                      rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                    pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                    x-kubernetes-int-or-string: true
                  duration:
                    default: 30s
                    description: The duration of each experiment.
                    maxLength: 32
                    x-kubernetes-validations:
                    - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                      rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                    pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                    x-kubernetes-int-or-string: true
                  faults:
                    default:
                    - podKill
                    description: The faults to force on each replicated workload.
                    items:
                      enum:
                      - podKill
                      type: string
                    maxItems: 8
                    minItems: 1
                    type: array
                type: object
            type: object
            x-kubernetes-validations:
            - message: "verify cannot go with namespaceSelector: put an audit in each namespace to verify"
              rule: '!(has(self.verify) && has(self.namespaceSelector))'
            description: What is wanted.
            default: {}
          status:
            properties:
              conditions:
                description: "Ready, Reconciling, Stalled and Passed."
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: "The cause, as one sentence for people."
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      type: integer
                    reason:
                      description: "The cause, as one word for programs."
                      type: string
                    status:
                      description: "True, False or Unknown."
                      type: string
                    type:
                      description: "Ready, Reconciling and Stalled say only whether the spec was accepted. Passed carries the result."
                      type: string
                  type: object
                type: array
              dependencies:
                description: "Who calls whom, and how much each caller needs it."
                items:
                  properties:
                    attempts:
                      description: How often it was seen to try for one request.
                      type: integer
                    basis:
                      description: "Inferred from manifests, Observed in one pod's traffic, or Forced."
                      enum:
                      - Forced
                      - Inferred
                      - Observed
                      type: string
                    from:
                      description: The calling workload.
                      properties:
                        kind:
                          description: "The object's kind, such as Deployment."
                          maxLength: 63
                          minLength: 1
                          type: string
                        name:
                          description: The object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: "The object's namespace. In an exception, leave it out to match any that is audited."
                          maxLength: 63
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    need:
                      description: "Hard: probed requests fail without it. Soft: they use it, and succeed without it. Background: they do not use it."
                      enum:
                      - Background
                      - Hard
                      - Soft
                      - Unknown
                      type: string
                    port:
                      description: The port that it calls.
                      type: integer
                    reason:
                      description: Why something is left out.
                      type: string
                    timeout:
                      description: How long the caller was seen to wait for one attempt.
                      type: string
                    to:
                      description: "What it calls: a Service, a workload, or an address of the kind External."
                      properties:
                        kind:
                          description: "The object's kind, such as Deployment."
                          maxLength: 63
                          minLength: 1
                          type: string
                        name:
                          description: The object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: "The object's namespace. In an exception, leave it out to match any that is audited."
                          maxLength: 63
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    tolerates:
                      description: The greatest delay under which the probes passed.
                      type: string
                  type: object
                type: array
              exceptions:
                description: What became of each exception.
                items:
                  properties:
                    check:
                      description: The check that it names.
                      type: string
                    findings:
                      description: How many findings it hides.
                      type: integer
                    index:
                      description: "Its place in spec.exceptions, from 0."
                      type: integer
                    state:
                      description: "Active while it hides a finding, else Unused, Expired or UnknownCheck."
                      enum:
                      - Active
                      - Expired
                      - UnknownCheck
                      - Unused
                      type: string
                  type: object
                type: array
              findings:
                description: "The findings, worst first, as many as fit."
                items:
                  properties:
                    basis:
                      description: "Inferred from the objects, or Forced by an experiment."
                      enum:
                      - Forced
                      - Inferred
                      type: string
                    check:
                      description: "The check that found it, as topic/name."
                      type: string
                    class:
                      description: "Defect: it is wrong. Improvement: a good practice is missing. Question: the objects alone cannot tell."
                      enum:
                      - Defect
                      - Improvement
                      - Question
                      type: string
                    evidence:
                      description: "What was seen, with the real values."
                      type: string
                    field:
                      description: "The path to the field concerned, which may be one that is missing."
                      type: string
                    fix:
                      description: What to do about it.
                      properties:
                        manifest:
                          description: "An object to create, as `kubectl apply -f -` takes it, where that is the remedy."
                          type: string
                        patch:
                          description: "A strategic merge patch for the resource, as `kubectl patch -p` takes it, where one is safe."
                          type: string
                        summary:
                          description: The remedy in one sentence.
                          type: string
                      type: object
                    impact:
                      description: What happens then.
                      type: string
                    resource:
                      description: The object to change.
                      properties:
                        kind:
                          description: "The object's kind, such as Deployment."
                          maxLength: 63
                          minLength: 1
                          type: string
                        name:
                          description: The object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: "The object's namespace. In an exception, leave it out to match any that is audited."
                          maxLength: 63
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    scenario:
                      description: The event that brings it out.
                      type: string
                    severity:
                      description: How bad it is. High and Blocker have a concrete path to an outage.
                      enum:
                      - Blocker
                      - High
                      - Low
                      - Medium
                      type: string
                  type: object
                type: array
              lastRunTime:
                description: "When this result was written. An audit that finds the same writes nothing, unless the schedule asked for it."
                format: date-time
                type: string
              ledger:
                description: What is known about each of the 14 areas of reliability.
                items:
                  properties:
                    area:
                      description: The area.
                      enum:
                      - Architecture
                      - Degradation
                      - DependencyIsolation
                      - Domain
                      - Idempotency
                      - Lifecycle
                      - Observability
                      - Overload
                      - PartialFailure
                      - Recovery
                      - Redundancy
                      - Retries
                      - TimeBudgets
                      - Verification
                      type: string
                    evidence:
                      description: "For Reviewed: what was looked at, and what it showed."
                      type: string
                    experiment:
                      description: "For Deferred: the experiment that would close the area."
                      type: string
                    reason:
                      description: "For NotApplicable: why."
                      type: string
                    state:
                      description: "Reviewed, NotApplicable, or Deferred until an experiment is run."
                      enum:
                      - Deferred
                      - NotApplicable
                      - Reviewed
                      type: string
                  type: object
                type: array
              matrix:
                description: "With verify: each workload against each fault."
                items:
                  properties:
                    experiment:
                      description: "The name of the experiment, once it exists."
                      type: string
                    fault:
                      description: The fault.
                      enum:
                      - podKill
                      type: string
                    message:
                      description: "What the run showed, or why there is none."
                      type: string
                    resource:
                      description: The workload.
                      properties:
                        kind:
                          description: "The object's kind, such as Deployment."
                          maxLength: 63
                          minLength: 1
                          type: string
                        name:
                          description: The object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: "The object's namespace. In an exception, leave it out to match any that is audited."
                          maxLength: 63
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    state:
                      description: "The verdict for the present pod template. Until there is one: Untried, Running, or Stale when the last run was of an older template."
                      enum:
                      - Aborted
                      - Failed
                      - Inconclusive
                      - Passed
                      - Refused
                      - Running
                      - Stale
                      - Untried
                      type: string
                  type: object
                type: array
              nextRunTime:
                description: When the schedule is next due.
                format: date-time
                type: string
              notSeen:
                description: The resources that could not be listed. Checks that need them stay silent.
                items:
                  type: string
                type: array
              observedGeneration:
                default: -1
                description: The generation of the spec that this status describes.
                type: integer
              omitted:
                description: How many entries were left out so that the status fits in etcd.
                properties:
                  findings:
                    description: Left out of findings.
                    type: integer
                  matrix:
                    description: Left out of matrix.
                    type: integer
                  whatIf:
                    description: Left out of whatIf.
                    type: integer
                type: object
              plan:
                description: "With verify: what will run, and what it has cost."
                properties:
                  runs:
                    description: The runs in the plan.
                    type: integer
                type: object
              summary:
                description: "Counts of all findings, those left out included."
                properties:
                  blocker:
                    description: Findings of severity Blocker.
                    type: integer
                  checks:
                    description: The number of findings for each check and severity.
                    items:
                      properties:
                        check:
                          description: "The check, as topic/name."
                          type: string
                        count:
                          description: The number of findings.
                          type: integer
                        severity:
                          description: The severity.
                          enum:
                          - Blocker
                          - High
                          - Low
                          - Medium
                          type: string
                      type: object
                    type: array
                  excepted:
                    description: Findings that an exception hides. No other count includes them.
                    type: integer
                  high:
                    description: Findings of severity High.
                    type: integer
                  low:
                    description: Findings of severity Low.
                    type: integer
                  medium:
                    description: Findings of severity Medium.
                    type: integer
                  total:
                    description: The number of findings.
                    type: integer
                  workloads:
                    description: The number of workloads audited.
                    type: integer
                type: object
              whatIf:
                description: "What losing a node or a zone does to each workload, with those that it harms first."
                items:
                  properties:
                    losses:
                      description: "The worst node and the worst zone to lose, then up to four more of each that do harm."
                      items:
                        properties:
                          domain:
                            description: Whether a node or a zone is lost.
                            enum:
                            - Node
                            - Zone
                            type: string
                          drainBlockedBy:
                            description: The PodDisruptionBudgets that would block a drain.
                            items:
                              type: string
                            type: array
                          losesQuorum:
                            description: Whether a StatefulSet of three or more is left without a majority.
                            type: boolean
                          name:
                            description: The name of the node or zone.
                            type: string
                          podsLeft:
                            description: The workload's pods that are elsewhere.
                            type: integer
                          podsWithoutRoom:
                            description: Lost pods that no other node can take. Absent when Nodes cannot be read.
                            type: integer
                          servicesDown:
                            description: The workload's Services that lose all their pods.
                            items:
                              type: string
                            type: array
                        type: object
                      type: array
                    pods:
                      description: How many of its pods are on a node.
                      type: integer
                    resource:
                      description: The workload.
                      properties:
                        kind:
                          description: "The object's kind, such as Deployment."
                          maxLength: 63
                          minLength: 1
                          type: string
                        name:
                          description: The object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: "The object's namespace. In an exception, leave it out to match any that is audited."
                          maxLength: 63
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                  type: object
                type: array
            type: object
            description: What the operator found.
            default:
              observedGeneration: -1
        type: object
    served: true
    storage: true
    subresources:
      status: {}
