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
                  blackouts:
                    description: Dates on which nothing runs.
                    items:
                      properties:
                        from:
                          description: "The first day, such as \"2027-11-26\"."
                          maxLength: 10
                          pattern: "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$"
                          type: string
                        to:
                          description: The last day. The default is the first.
                          maxLength: 10
                          pattern: "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$"
                          type: string
                      required:
                      - from
                      type: object
                      x-kubernetes-validations:
                      - message: to must not be before from
                        rule: '!has(self.to) || self.to >= self.from'
                    maxItems: 128
                    type: array
                  dependencies:
                    description: What the team believes. A call that proves Hard against that belief is a finding.
                    items:
                      properties:
                        from:
                          description: The name of the calling workload.
                          maxLength: 253
                          minLength: 1
                          type: string
                        need:
                          description: "Hard, Soft or Background."
                          enum:
                          - Background
                          - Hard
                          - Soft
                          - Unknown
                          type: string
                        to:
                          description: "What it calls, as status.dependencies names it. NAMESPACE/NAME is a Service in another namespace."
                          maxLength: 317
                          minLength: 1
                          type: string
                      required:
                      - from
                      - need
                      - to
                      type: object
                    maxItems: 256
                    type: array
                  dryRun:
                    description: "Show the plan in status.plan, and start none of it."
                    type: boolean
                  duration:
                    default: 30s
                    description: The duration of each experiment. A run on one call ends once it has its answer.
                    maxLength: 32
                    x-kubernetes-validations:
                    - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                      rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                    pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                    x-kubernetes-int-or-string: true
                  faults:
                    default:
                    - podKill
                    description: "What to force. partition, latency and connectionReset act on each call that a workload is seen to make, and observe only finds those calls. The others act on each replicated workload."
                    items:
                      enum:
                      - bandwidth
                      - connectionExhaustion
                      - connectionReset
                      - containerKill
                      - cpuThrottle
                      - dnsFailure
                      - freeze
                      - latency
                      - mtuBlackHole
                      - networkPolicy
                      - nodeDrain
                      - observe
                      - packetLoss
                      - partition
                      - podKill
                      - requests
                      - rollingRestart
                      type: string
                    maxItems: 16
                    minItems: 1
                    type: array
                    x-kubernetes-validations:
                    - message: "networkPolicy, packetLoss, requests, connectionExhaustion, bandwidth and mtuBlackHole need an experiment of your own, whose result the audit reads"
                      rule: "self.all(fault, !(fault in ['networkPolicy', 'packetLoss', 'requests', 'connectionExhaustion', 'bandwidth', 'mtuBlackHole']))"
                  probes:
                    description: "The requests that matter, as in an experiment. With none, each run derives one from its workload's Service."
                    items:
                      properties:
                        abort:
                          description: "The line at which the fault is withdrawn at once, and the run is Aborted."
                          properties:
                            max:
                              description: "Abort when a query gives more. For noAlerts the value is the number of firing alerts, and the default is 0."
                              type: number
                            min:
                              description: Abort when a query gives less.
                              type: number
                            successPercent:
                              description: "Abort when fewer requests than this succeed, over the last 5s or the last 20 requests, whichever is more. The default is 50, and 0 never aborts."
                              maximum: 100.0
                              minimum: 0.0
                              type: number
                          type: object
                        expect:
                          description: "What must hold, or the run is Failed. By default, no more requests may be lost than without the fault."
                          properties:
                            bodyContains:
                              description: "Text that must be in the first MiB of an HTTP body, or of what a TCP server sends."
                              maxLength: 4096
                              minLength: 1
                              type: string
                            max:
                              description: The highest value that a query may give.
                              type: number
                            maxIncrease:
                              description: "How far a query's value may rise above its mean at baseline. With maxIncreasePercent, the larger allowance counts."
                              minimum: 0.0
                              type: number
                            maxIncreasePercent:
                              description: The same as a percentage of that mean.
                              minimum: 0.0
                              type: number
                            maxOutage:
                              description: "The longest stretch without a success. With it and no successPercent, requests may be lost as long as others succeed in between."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            min:
                              description: The lowest value that a query may give.
                              type: number
                            p99:
                              description: "The most that the 99th percentile may take, timed from when each request was due."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            rejectWithin:
                              description: "During the fault, a 429 or 503 that comes this quickly is a graceful rejection, not a lost request."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            status:
                              description: The HTTP status codes that are a success. The default is 200 to 399.
                              items:
                                type: integer
                              maxItems: 32
                              type: array
                              x-kubernetes-validations:
                              - message: each status must be from 100 to 599
                                rule: "self.all(code, code >= 100 && code <= 599)"
                            successPercent:
                              description: "The share of requests that must not be lost, such as 99.9. It holds for the fault's own duration and for the recovery apart. Without it, the probe must do no worse than its baseline."
                              maximum: 100.0
                              minimum: 0.0
                              type: number
                            when:
                              description: "AfterRecovery lets the expectation break during the fault, as long as it holds again in time. The default is Throughout."
                              enum:
                              - AfterRecovery
                              - Throughout
                              type: string
                          type: object
                        grpc:
                          description: Calls the standard gRPC health check of a Service at a steady rate.
                          properties:
                            family:
                              description: The IP family to connect over. The default is the Service's first.
                              enum:
                              - IPv4
                              - IPv6
                              type: string
                            healthService:
                              description: The gRPC service to ask about. The default is the whole server.
                              maxLength: 253
                              type: string
                            port:
                              anyOf:
                              - type: integer
                              - type: string
                              description: The number or name of the Service's port. It may be left out when there is only one.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: "must be a port number from 1 to 65535, or a port name"
                                rule: "type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 63"
                            rate:
                              default: 20
                              description: Requests a second. The rate is kept when the Service slows down.
                              maximum: 100000.0
                              minimum: 1.0
                              type: integer
                            service:
                              description: A Service in the experiment's namespace that selects pods. A headless one is probed through its ready pods in turn.
                              maxLength: 63
                              minLength: 1
                              type: string
                            timeout:
                              default: 2s
                              description: A request that takes longer is lost.
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, from 1ms to 2m"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms') && duration(self) <= duration('2m')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            tls:
                              description: "Connect with TLS, and verify the server's certificate."
                              properties:
                                ca:
                                  description: "The CA certificates to trust, as PEM. The default is the JVM's public roots."
                                  maxLength: 65536
                                  minLength: 1
                                  type: string
                                serverName:
                                  description: The name that the certificate must carry. The default is SERVICE.NAMESPACE.svc.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                              type: object
                          required:
                          - service
                          type: object
                        guards:
                          default: Availability
                          description: "What the probe protects, which decides the outcome when its expectation breaks: Integrity gives CorruptedState, Resources gives Leak or UnboundedGrowth, and Load gives RetryStorm."
                          enum:
                          - Availability
                          - Integrity
                          - Load
                          - Resources
                          type: string
                        http:
                          description: Sends HTTP requests to a Service at a steady rate.
                          properties:
                            body:
                              description: The request's body. It takes the same placeholders as path.
                              maxLength: 65536
                              type: string
                            family:
                              description: The IP family to connect over. The default is the Service's first.
                              enum:
                              - IPv4
                              - IPv6
                              type: string
                            headers:
                              description: Headers to send. Values take the same placeholders as path.
                              items:
                                properties:
                                  name:
                                    description: The header's name.
                                    maxLength: 128
                                    pattern: "^[A-Za-z0-9_-]+$"
                                    type: string
                                  secretKeyRef:
                                    description: "Takes the value from a Secret, which the experiment's author must be allowed to read."
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      name:
                                        description: The Secret's name.
                                        maxLength: 253
                                        pattern: "^[a-z0-9][-.a-z0-9]*$"
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  value:
                                    description: Its value.
                                    maxLength: 4096
                                    pattern: "^[ -~]*$"
                                    type: string
                                required:
                                - name
                                type: object
                                x-kubernetes-validations:
                                - message: give exactly one of value and secretKeyRef
                                  rule: has(self.value) != has(self.secretKeyRef)
                              maxItems: 16
                              type: array
                            keepAlive:
                              description: "Reuse connections, as a pooled client does. By default each request opens its own, because a Service balances by connection."
                              type: boolean
                            method:
                              default: GET
                              description: The request's method.
                              enum:
                              - DELETE
                              - GET
                              - HEAD
                              - OPTIONS
                              - PATCH
                              - POST
                              - PUT
                              type: string
                            path:
                              default: /
                              description: "The path and query, percent-encoded. $(REQUEST_ID) stands for a value that no other request has, $(SEQUENCE) for a number that rises with each request, and $(TIMESTAMP) for the time at which it is due, in milliseconds since 1970."
                              maxLength: 2048
                              pattern: "^/[!-~]*$"
                              type: string
                            port:
                              anyOf:
                              - type: integer
                              - type: string
                              description: The number or name of the Service's port. It may be left out when there is only one.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: "must be a port number from 1 to 65535, or a port name"
                                rule: "type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 63"
                            rate:
                              default: 20
                              description: Requests a second. The rate is kept when the Service slows down.
                              maximum: 100000.0
                              minimum: 1.0
                              type: integer
                            service:
                              description: A Service in the experiment's namespace that selects pods. A headless one is probed through its ready pods in turn.
                              maxLength: 63
                              minLength: 1
                              type: string
                            steps:
                              description: "For overload: rates that replace rate during the fault, each for an equal share of duration."
                              items:
                                type: integer
                              maxItems: 10
                              type: array
                              x-kubernetes-validations:
                              - message: each step must be from 1 to 100000
                                rule: "self.all(rate, rate >= 1 && rate <= 100000)"
                            timeout:
                              default: 2s
                              description: A request that takes longer is lost.
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, from 1ms to 2m"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms') && duration(self) <= duration('2m')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            tls:
                              description: "Connect with TLS, and verify the server's certificate."
                              properties:
                                ca:
                                  description: "The CA certificates to trust, as PEM. The default is the JVM's public roots."
                                  maxLength: 65536
                                  minLength: 1
                                  type: string
                                serverName:
                                  description: The name that the certificate must carry. The default is SERVICE.NAMESPACE.svc.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                              type: object
                          required:
                          - service
                          type: object
                        job:
                          description: "Runs your own check, before the fault and after recovery, or also during it."
                          properties:
                            during:
                              description: Also run the check again and again while the fault acts.
                              type: boolean
                            fromCronJob:
                              description: "The CronJob, usually a suspended one, whose template is run once for each check."
                              maxLength: 52
                              pattern: "^[a-z0-9][-.a-z0-9]*$"
                              type: string
                            timeout:
                              default: 2m
                              description: A check that takes longer proves nothing.
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, from 1ms to 30m"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms') && duration(self) <= duration('30m')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                          required:
                          - fromCronJob
                          type: object
                        name:
                          description: Names the probe in status and in metrics.
                          maxLength: 63
                          pattern: "^[A-Za-z0-9]([-_.A-Za-z0-9]*[A-Za-z0-9])?$"
                          type: string
                        prometheus:
                          description: Reads the Prometheus that the admin configured.
                          properties:
                            interval:
                              default: 2s
                              description: How often to ask.
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, from 1s to 1m"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1s') && duration(self) <= duration('1m')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            maxAge:
                              default: 90s
                              description: Data older than this proves nothing. Set it above the scrape interval.
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            noAlerts:
                              additionalProperties:
                                type: string
                              description: "The labels of alerts that must not fire, such as alertname or severity. A healthy alerting rule that could match must exist."
                              type: object
                              x-kubernetes-validations:
                              - message: give at least one label
                                rule: size(self) > 0
                            query:
                              description: "A PromQL query that gives one number, which expect and abort set bounds on. $(NAMESPACE) stands for the experiment's namespace."
                              maxLength: 4096
                              minLength: 1
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: give exactly one of query and noAlerts
                            rule: has(self.query) != has(self.noAlerts)
                        tcp:
                          description: Opens TCP connections to a Service at a steady rate.
                          properties:
                            family:
                              description: The IP family to connect over. The default is the Service's first.
                              enum:
                              - IPv4
                              - IPv6
                              type: string
                            port:
                              anyOf:
                              - type: integer
                              - type: string
                              description: The number or name of the Service's port. It may be left out when there is only one.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: "must be a port number from 1 to 65535, or a port name"
                                rule: "type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 63"
                            rate:
                              default: 20
                              description: Requests a second. The rate is kept when the Service slows down.
                              maximum: 100000.0
                              minimum: 1.0
                              type: integer
                            send:
                              description: "Text to send on each connection, which must then answer. It takes the same placeholders as http.path."
                              maxLength: 65536
                              minLength: 1
                              type: string
                            service:
                              description: A Service in the experiment's namespace that selects pods. A headless one is probed through its ready pods in turn.
                              maxLength: 63
                              minLength: 1
                              type: string
                            timeout:
                              default: 2s
                              description: A request that takes longer is lost.
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, from 1ms to 2m"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms') && duration(self) <= duration('2m')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                          required:
                          - service
                          type: object
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: "give exactly one of http, tcp, grpc, prometheus and job"
                        rule: "[has(self.http), has(self.tcp), has(self.grpc), has(self.prometheus), has(self.job)].exists_one(given, given)"
                      - message: expect.status and expect.rejectWithin need an http probe
                        rule: has(self.http) || !has(self.expect) || !(has(self.expect.status) || has(self.expect.rejectWithin))
                      - message: expect.bodyContains needs an http or tcp probe
                        rule: has(self.http) || has(self.tcp) || !has(self.expect) || !has(self.expect.bodyContains)
                      - message: "successPercent and p99 need an http, tcp or grpc probe"
                        rule: has(self.http) || has(self.tcp) || has(self.grpc) || !((has(self.expect) && (has(self.expect.successPercent) || has(self.expect.p99))) || (has(self.abort) && has(self.abort.successPercent)))
                      - message: "prometheus.query needs one of expect.min, max, maxIncrease and maxIncreasePercent, and they need it"
                        rule: (has(self.prometheus) && has(self.prometheus.query)) == (has(self.expect) && (has(self.expect.min) || has(self.expect.max) || has(self.expect.maxIncrease) || has(self.expect.maxIncreasePercent)))
                      - message: abort.min and abort.max need a prometheus probe
                        rule: has(self.prometheus) || !has(self.abort) || !(has(self.abort.min) || has(self.abort.max))
                      - message: "expect.maxOutage needs an http, tcp or grpc probe"
                        rule: has(self.http) || has(self.tcp) || has(self.grpc) || !has(self.expect) || !has(self.expect.maxOutage)
                    maxItems: 8
                    type: array
                    x-kubernetes-validations:
                    - message: each probe needs a name of its own
                      rule: "self.all(a, self.exists_one(b, b.name == a.name))"
                  timeZone:
                    description: "The IANA time zone of windows and blackouts, such as Europe/Berlin. The default is UTC."
                    maxLength: 64
                    minLength: 1
                    type: string
                  windows:
                    description: "The hours in which a run's baseline and fault must fit. With none, any hour will do."
                    items:
                      properties:
                        days:
                          description: The days on which the window opens. The default is every day.
                          items:
                            enum:
                            - Fri
                            - Mon
                            - Sat
                            - Sun
                            - Thu
                            - Tue
                            - Wed
                            type: string
                          maxItems: 7
                          type: array
                        from:
                          description: "When it opens, such as \"09:00\"."
                          pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"
                          type: string
                        to:
                          description: When it closes. A time that is not after from falls on the next day.
                          pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"
                          type: string
                      required:
                      - from
                      - to
                      type: object
                    maxItems: 32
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
                    believed:
                      description: The need that verify.dependencies gives for it.
                      enum:
                      - Background
                      - Hard
                      - Soft
                      - Unknown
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
                    servedBy:
                      description: "For a Service: the first few workloads behind it."
                      items:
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
                      type: array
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
                description: "Each workload against each fault of verify, and against those of your own experiments."
                items:
                  properties:
                    experiment:
                      description: "The name of the experiment, once it exists."
                      type: string
                    fault:
                      description: The fault.
                      enum:
                      - bandwidth
                      - connectionExhaustion
                      - connectionReset
                      - containerKill
                      - cpuThrottle
                      - dnsFailure
                      - freeze
                      - latency
                      - mtuBlackHole
                      - networkPolicy
                      - nodeDrain
                      - observe
                      - packetLoss
                      - partition
                      - podKill
                      - requests
                      - rollingRestart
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
                  dependencies:
                    description: Left out of dependencies.
                    type: integer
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
                  finished:
                    description: Those that have finished.
                    type: integer
                  lostRequests:
                    description: Those of them that were lost.
                    type: integer
                  message:
                    description: "Where the plan stands, and what happens next."
                    type: string
                  nextRunTime:
                    description: "When the next run may start, if it waits for a time."
                    format: date-time
                    type: string
                  requests:
                    description: The requests that probes sent under the faults of finished runs.
                    type: integer
                  runs:
                    description: "The runs in the plan, finished ones included. It changes as calls are found and answered."
                    type: integer
                  state:
                    description: "Proposed with dryRun, Running, Waiting for a window, a workload or another try, or Done."
                    enum:
                    - Done
                    - Proposed
                    - Running
                    - Waiting
                    type: string
                  steps:
                    description: "The steps in their order, as many as fit."
                    items:
                      properties:
                        experiment:
                          description: "The name of the experiment, once it exists."
                          type: string
                        fault:
                          description: The fault.
                          enum:
                          - bandwidth
                          - connectionExhaustion
                          - connectionReset
                          - containerKill
                          - cpuThrottle
                          - dnsFailure
                          - freeze
                          - latency
                          - mtuBlackHole
                          - networkPolicy
                          - nodeDrain
                          - observe
                          - packetLoss
                          - partition
                          - podKill
                          - requests
                          - rollingRestart
                          type: string
                        lostRequests:
                          description: The probe requests that its run lost.
                          type: integer
                        peer:
                          description: "For a call: the peer and its port."
                          type: string
                        state:
                          description: "The run's verdict, or else Untried, Running or Stale."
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
                        workload:
                          description: "The workload, as KIND/NAME."
                          type: string
                      type: object
                    type: array
                  time:
                    description: "About how long all of the runs take, without waits for a window."
                    type: string
                  timeLeft:
                    description: The same for those that have not finished.
                    type: string
                  warnings:
                    description: "What is not or was not tried and why, and likely slips in the spec."
                    items:
                      type: string
                    type: array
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
