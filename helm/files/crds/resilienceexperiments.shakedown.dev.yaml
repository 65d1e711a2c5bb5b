# Generated from operator/api by `make crds`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: resilienceexperiments.shakedown.dev
spec:
  group: shakedown.dev
  names:
    kind: ResilienceExperiment
    categories:
    - shakedown
    plural: resilienceexperiments
    shortNames:
    - rexp
    singular: resilienceexperiment
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.fault
      name: Fault
      priority: 0
      type: string
    - jsonPath: .status.phase
      name: Phase
      priority: 0
      type: string
    - jsonPath: .status.run.verdict
      name: Verdict
      priority: 0
      type: string
    - jsonPath: .status.run.reason
      name: Reason
      priority: 0
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      priority: 0
      type: date
    - jsonPath: .status.nextRunTime
      name: Next run
      priority: 1
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              after:
                description: "Run each time another experiment has passed, and never otherwise."
                properties:
                  experiment:
                    description: An experiment of the same namespace. This one runs each time that one has passed.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - experiment
                type: object
              afterRollout:
                description: Also run each time the target has rolled out a new pod template.
                type: boolean
              also:
                description: "Further faults in the same run, under one budget and with one verdict."
                items:
                  properties:
                    after:
                      description: "How long after the first fault it is injected: less than duration, with which all faults end. Unset, it follows at once."
                      maxLength: 32
                      x-kubernetes-validations:
                      - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                        rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                      pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                      x-kubernetes-int-or-string: true
                    fault:
                      description: What is done to them.
                      properties:
                        bandwidth:
                          description: Limits the victims' throughput.
                          properties:
                            rate:
                              description: "For each second, each victim and each direction, such as 10Mbit or 1MB. The unit must say bits (bit, kbit, Mbit, Gbit) or bytes (B, kB, MB, GB, KiB, MiB, GiB)."
                              maxLength: 20
                              type: string
                              x-kubernetes-validations:
                              - message: "must be more than 0, with a unit that says bits or bytes, such as 10Mbit, 500kbit or 1MB"
                                rule: "self.matches('^([0-9]*[1-9][0-9]*(?:[.][0-9]+)?|0+[.][0-9]*[1-9][0-9]*) ?((?:[kKmMgG]|[KMG]i)?bit|(?:[kKMG]|[KMG]i)?B)(?:/s)?$')"
                            traffic:
                              description: "Narrows the fault by direction, peers and ports."
                              properties:
                                direction:
                                  description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                                  enum:
                                  - Both
                                  - Egress
                                  - Ingress
                                  type: string
                                family:
                                  description: Only packets of this IP family. The default is both.
                                  enum:
                                  - IPv4
                                  - IPv6
                                  type: string
                                includeKubeletProbes:
                                  description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                                  type: boolean
                                peers:
                                  description: The other end. Peers that appear during the run are covered. The default is anyone.
                                  items:
                                    properties:
                                      cidr:
                                        description: "An IPv4 or IPv6 address, or a block of them."
                                        maxLength: 49
                                        type: string
                                        x-kubernetes-validations:
                                        - message: must be an IP address or a block such as 10.0.0.0/8
                                          rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                      host:
                                        description: "A DNS name, which the operator resolves throughout the run."
                                        maxLength: 253
                                        pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                        type: string
                                      podSelector:
                                        description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                        x-kubernetes-validations:
                                        - message: "must not be empty: give matchLabels or matchExpressions"
                                          rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                      service:
                                        description: "A Service: its ClusterIPs and the pods behind it."
                                        properties:
                                          name:
                                            description: The Service's name.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                          namespace:
                                            description: Its namespace. The default is the experiment's.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: "give exactly one of service, podSelector, cidr and host"
                                      rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                                  maxItems: 16
                                  type: array
                                ports:
                                  description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                                  items:
                                    type: integer
                                  maxItems: 32
                                  type: array
                                  x-kubernetes-validations:
                                  - message: each port must be from 1 to 65535
                                    rule: "self.all(port, port >= 1 && port <= 65535)"
                              type: object
                          required:
                          - rate
                          type: object
                        connectionExhaustion:
                          description: Holds idle connections open to the victims.
                          properties:
                            connections:
                              description: How many idle connections each victim gets.
                              maximum: 5000.0
                              minimum: 1.0
                              type: integer
                            port:
                              description: The victim's TCP port.
                              maximum: 65535.0
                              minimum: 1.0
                              type: integer
                          required:
                          - connections
                          - port
                          type: object
                        connectionReset:
                          description: "Resets the victims' connections at both ends, and refuses new ones."
                          properties:
                            measure:
                              description: "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once that is known, or a probe has lost a few requests. It needs peers, and one victim."
                              type: boolean
                            traffic:
                              description: "Narrows the fault by direction, peers and ports."
                              properties:
                                direction:
                                  description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                                  enum:
                                  - Both
                                  - Egress
                                  - Ingress
                                  type: string
                                family:
                                  description: Only packets of this IP family. The default is both.
                                  enum:
                                  - IPv4
                                  - IPv6
                                  type: string
                                includeKubeletProbes:
                                  description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                                  type: boolean
                                peers:
                                  description: The other end. Peers that appear during the run are covered. The default is anyone.
                                  items:
                                    properties:
                                      cidr:
                                        description: "An IPv4 or IPv6 address, or a block of them."
                                        maxLength: 49
                                        type: string
                                        x-kubernetes-validations:
                                        - message: must be an IP address or a block such as 10.0.0.0/8
                                          rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                      host:
                                        description: "A DNS name, which the operator resolves throughout the run."
                                        maxLength: 253
                                        pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                        type: string
                                      podSelector:
                                        description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                        x-kubernetes-validations:
                                        - message: "must not be empty: give matchLabels or matchExpressions"
                                          rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                      service:
                                        description: "A Service: its ClusterIPs and the pods behind it."
                                        properties:
                                          name:
                                            description: The Service's name.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                          namespace:
                                            description: Its namespace. The default is the experiment's.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: "give exactly one of service, podSelector, cidr and host"
                                      rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                                  maxItems: 16
                                  type: array
                                ports:
                                  description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                                  items:
                                    type: integer
                                  maxItems: 32
                                  type: array
                                  x-kubernetes-validations:
                                  - message: each port must be from 1 to 65535
                                    rule: "self.all(port, port >= 1 && port <= 65535)"
                              type: object
                          type: object
                        containerKill:
                          description: "Kills a container's processes with SIGKILL, as the OOM killer does."
                          properties:
                            container:
                              description: The container's name. The default is the pod's default container.
                              maxLength: 63
                              pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                              type: string
                          type: object
                        cpuThrottle:
                          description: "Stops a container's processes for a share of the time, as a CPU limit does."
                          properties:
                            container:
                              description: The container's name. The default is the pod's default container.
                              maxLength: 63
                              pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                              type: string
                            percent:
                              description: The share of each 100 ms for which its processes are stopped.
                              maximum: 99.0
                              minimum: 1.0
                              type: integer
                          required:
                          - percent
                          type: object
                        dnsFailure:
                          description: "Drops the victims' DNS queries, so that lookups time out."
                          type: object
                        freeze:
                          description: "Stops every process of a container, as a long pause does."
                          properties:
                            container:
                              description: The container's name. The default is the pod's default container.
                              maxLength: 63
                              pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                              type: string
                          type: object
                        latency:
                          description: Delays the victims' packets.
                          properties:
                            delay:
                              description: "For each packet, so a request of several round trips sees a multiple of it."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            jitter:
                              description: "Each packet's delay is up to this much shorter or longer, so packets can change order. The default is none."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            measure:
                              description: "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once that is known, or a probe has lost a few requests. It needs peers, and one victim."
                              type: boolean
                            repliesOnly:
                              description: "Delay only the data that answers the victim's TCP calls, as a slow server does. Connections open at once, and delay may exceed duration."
                              type: boolean
                            traffic:
                              description: "Narrows the fault by direction, peers and ports."
                              properties:
                                direction:
                                  description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                                  enum:
                                  - Both
                                  - Egress
                                  - Ingress
                                  type: string
                                family:
                                  description: Only packets of this IP family. The default is both.
                                  enum:
                                  - IPv4
                                  - IPv6
                                  type: string
                                includeKubeletProbes:
                                  description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                                  type: boolean
                                peers:
                                  description: The other end. Peers that appear during the run are covered. The default is anyone.
                                  items:
                                    properties:
                                      cidr:
                                        description: "An IPv4 or IPv6 address, or a block of them."
                                        maxLength: 49
                                        type: string
                                        x-kubernetes-validations:
                                        - message: must be an IP address or a block such as 10.0.0.0/8
                                          rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                      host:
                                        description: "A DNS name, which the operator resolves throughout the run."
                                        maxLength: 253
                                        pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                        type: string
                                      podSelector:
                                        description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                        x-kubernetes-validations:
                                        - message: "must not be empty: give matchLabels or matchExpressions"
                                          rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                      service:
                                        description: "A Service: its ClusterIPs and the pods behind it."
                                        properties:
                                          name:
                                            description: The Service's name.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                          namespace:
                                            description: Its namespace. The default is the experiment's.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: "give exactly one of service, podSelector, cidr and host"
                                      rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                                  maxItems: 16
                                  type: array
                                ports:
                                  description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                                  items:
                                    type: integer
                                  maxItems: 32
                                  type: array
                                  x-kubernetes-validations:
                                  - message: each port must be from 1 to 65535
                                    rule: "self.all(port, port >= 1 && port <= 65535)"
                              type: object
                          required:
                          - delay
                          type: object
                          x-kubernetes-validations:
                          - message: jitter must not be more than delay
                            rule: '!has(self.jitter) || string(self.jitter) != self.jitter || string(self.delay) != self.delay || duration(self.jitter) <= duration(self.delay)'
                        mtuBlackHole:
                          description: Silently drops the victims' large packets.
                          properties:
                            size:
                              description: "IP packets of more bytes than this, headers included, are dropped. Most networks carry up to 1500."
                              maximum: 65535.0
                              minimum: 68.0
                              type: integer
                            traffic:
                              description: "Narrows the fault by direction, peers and ports."
                              properties:
                                direction:
                                  description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                                  enum:
                                  - Both
                                  - Egress
                                  - Ingress
                                  type: string
                                family:
                                  description: Only packets of this IP family. The default is both.
                                  enum:
                                  - IPv4
                                  - IPv6
                                  type: string
                                includeKubeletProbes:
                                  description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                                  type: boolean
                                peers:
                                  description: The other end. Peers that appear during the run are covered. The default is anyone.
                                  items:
                                    properties:
                                      cidr:
                                        description: "An IPv4 or IPv6 address, or a block of them."
                                        maxLength: 49
                                        type: string
                                        x-kubernetes-validations:
                                        - message: must be an IP address or a block such as 10.0.0.0/8
                                          rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                      host:
                                        description: "A DNS name, which the operator resolves throughout the run."
                                        maxLength: 253
                                        pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                        type: string
                                      podSelector:
                                        description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                        x-kubernetes-validations:
                                        - message: "must not be empty: give matchLabels or matchExpressions"
                                          rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                      service:
                                        description: "A Service: its ClusterIPs and the pods behind it."
                                        properties:
                                          name:
                                            description: The Service's name.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                          namespace:
                                            description: Its namespace. The default is the experiment's.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: "give exactly one of service, podSelector, cidr and host"
                                      rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                                  maxItems: 16
                                  type: array
                                ports:
                                  description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                                  items:
                                    type: integer
                                  maxItems: 32
                                  type: array
                                  x-kubernetes-validations:
                                  - message: each port must be from 1 to 65535
                                    rule: "self.all(port, port >= 1 && port <= 65535)"
                              type: object
                          required:
                          - size
                          type: object
                        networkPolicy:
                          description: Isolates the victims with a NetworkPolicy.
                          properties:
                            direction:
                              description: The connections to refuse. The default is Both.
                              enum:
                              - Both
                              - Egress
                              - Ingress
                              type: string
                            keepDns:
                              description: "Leave port 53 open, where it was open before the fault. The default is true."
                              type: boolean
                          type: object
                        nodeDrain:
                          description: "Evicts the target's pods from one node, and keeps them off it."
                          type: object
                        observe:
                          description: "Breaks nothing, and records whom the victims call."
                          type: object
                        packetLoss:
                          description: Loses a share of the victims' packets.
                          properties:
                            percent:
                              description: "The chance that a packet is lost, such as 20 or 0.5."
                              exclusiveMinimum: true
                              maximum: 100.0
                              minimum: 0.0
                              type: number
                            traffic:
                              description: "Narrows the fault by direction, peers and ports."
                              properties:
                                direction:
                                  description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                                  enum:
                                  - Both
                                  - Egress
                                  - Ingress
                                  type: string
                                family:
                                  description: Only packets of this IP family. The default is both.
                                  enum:
                                  - IPv4
                                  - IPv6
                                  type: string
                                includeKubeletProbes:
                                  description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                                  type: boolean
                                peers:
                                  description: The other end. Peers that appear during the run are covered. The default is anyone.
                                  items:
                                    properties:
                                      cidr:
                                        description: "An IPv4 or IPv6 address, or a block of them."
                                        maxLength: 49
                                        type: string
                                        x-kubernetes-validations:
                                        - message: must be an IP address or a block such as 10.0.0.0/8
                                          rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                      host:
                                        description: "A DNS name, which the operator resolves throughout the run."
                                        maxLength: 253
                                        pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                        type: string
                                      podSelector:
                                        description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                        x-kubernetes-validations:
                                        - message: "must not be empty: give matchLabels or matchExpressions"
                                          rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                      service:
                                        description: "A Service: its ClusterIPs and the pods behind it."
                                        properties:
                                          name:
                                            description: The Service's name.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                          namespace:
                                            description: Its namespace. The default is the experiment's.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: "give exactly one of service, podSelector, cidr and host"
                                      rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                                  maxItems: 16
                                  type: array
                                ports:
                                  description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                                  items:
                                    type: integer
                                  maxItems: 32
                                  type: array
                                  x-kubernetes-validations:
                                  - message: each port must be from 1 to 65535
                                    rule: "self.all(port, port >= 1 && port <= 65535)"
                              type: object
                          required:
                          - percent
                          type: object
                        partition:
                          description: "Drops the victims' packets, those of open connections too."
                          properties:
                            measure:
                              description: "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once that is known, or a probe has lost a few requests. It needs peers, and one victim."
                              type: boolean
                            traffic:
                              description: "Narrows the fault by direction, peers and ports."
                              properties:
                                direction:
                                  description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                                  enum:
                                  - Both
                                  - Egress
                                  - Ingress
                                  type: string
                                family:
                                  description: Only packets of this IP family. The default is both.
                                  enum:
                                  - IPv4
                                  - IPv6
                                  type: string
                                includeKubeletProbes:
                                  description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                                  type: boolean
                                peers:
                                  description: The other end. Peers that appear during the run are covered. The default is anyone.
                                  items:
                                    properties:
                                      cidr:
                                        description: "An IPv4 or IPv6 address, or a block of them."
                                        maxLength: 49
                                        type: string
                                        x-kubernetes-validations:
                                        - message: must be an IP address or a block such as 10.0.0.0/8
                                          rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                      host:
                                        description: "A DNS name, which the operator resolves throughout the run."
                                        maxLength: 253
                                        pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                        type: string
                                      podSelector:
                                        description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                        x-kubernetes-validations:
                                        - message: "must not be empty: give matchLabels or matchExpressions"
                                          rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                      service:
                                        description: "A Service: its ClusterIPs and the pods behind it."
                                        properties:
                                          name:
                                            description: The Service's name.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                          namespace:
                                            description: Its namespace. The default is the experiment's.
                                            maxLength: 63
                                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: "give exactly one of service, podSelector, cidr and host"
                                      rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                                  maxItems: 16
                                  type: array
                                ports:
                                  description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                                  items:
                                    type: integer
                                  maxItems: 32
                                  type: array
                                  x-kubernetes-validations:
                                  - message: each port must be from 1 to 65535
                                    rule: "self.all(port, port >= 1 && port <= 65535)"
                              type: object
                          type: object
                        podKill:
                          description: Evicts or deletes the victims.
                          properties:
                            gracePeriod:
                              description: "Overrides the grace period of the mode. It is rounded up to whole seconds, and is at least 1s."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            ignorePdb:
                              description: "Use a plain delete, which no PodDisruptionBudget can refuse. blastRadius still applies."
                              type: boolean
                            mode:
                              description: "Evict gives the pod its own grace period. Delete is an eviction with 1s of grace: quick, but not a crash. The default is Evict."
                              enum:
                              - Delete
                              - Evict
                              type: string
                          type: object
                        requests:
                          description: "Delays or alters cleartext HTTP and gRPC requests to the victims, or from them."
                          properties:
                            delay:
                              description: "Holds every matching request this long, before its fate if it has one."
                              maxLength: 32
                              x-kubernetes-validations:
                              - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                                rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                              pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                              x-kubernetes-int-or-string: true
                            drop:
                              description: "The percentage whose connection, or HTTP/2 stream, is reset before the server sees them."
                              maximum: 100.0
                              minimum: 0.0
                              type: integer
                            dropResponse:
                              description: "The percentage whose connection, or HTTP/2 stream, is reset after the server has acted, in place of its response."
                              maximum: 100.0
                              minimum: 0.0
                              type: integer
                            duplicate:
                              description: The percentage sent to the server again once it has answered. Requests over 1 MiB are not.
                              maximum: 100.0
                              minimum: 0.0
                              type: integer
                            match:
                              description: Which requests. The default is all.
                              properties:
                                method:
                                  description: "The method, such as POST."
                                  pattern: "^[A-Z]{3,20}$"
                                  type: string
                                path:
                                  description: "What the path starts with, such as /orders. That of a gRPC call is /PACKAGE.SERVICE/METHOD."
                                  maxLength: 1024
                                  pattern: "^/[!-~]*$"
                                  type: string
                              type: object
                            peer:
                              description: "Alter the calls that the victim makes to this peer, and not the requests that it gets."
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            port:
                              description: "The victim's own port, not its Service's. With peer it is the peer's port, and the default is all of them."
                              maximum: 65535.0
                              minimum: 1.0
                              type: integer
                            reconnect:
                              description: "Reset the connections that are open when the fault starts, each between two requests if it can, since only new connections are altered. The default is true with peer or respond.grpcStatus."
                              type: boolean
                            reorder:
                              description: "The percentage held, for up to 1s, until a later request has been answered."
                              maximum: 100.0
                              minimum: 0.0
                              type: integer
                            respond:
                              description: Answers requests in the server's place.
                              properties:
                                grpcStatus:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  description: "The status for gRPC calls, by name or number, such as UNAVAILABLE or 14. Without status, other requests are not answered."
                                  x-kubernetes-int-or-string: true
                                  x-kubernetes-validations:
                                  - message: "must be a gRPC error: a number from 1 to 16, or a name such as UNAVAILABLE"
                                    rule: "type(self) == int ? self >= 1 && self <= 16 : self in ['CANCELLED', 'UNKNOWN', 'INVALID_ARGUMENT', 'DEADLINE_EXCEEDED', 'NOT_FOUND', 'ALREADY_EXISTS', 'PERMISSION_DENIED', 'RESOURCE_EXHAUSTED', 'FAILED_PRECONDITION', 'ABORTED', 'OUT_OF_RANGE', 'UNIMPLEMENTED', 'INTERNAL', 'UNAVAILABLE', 'DATA_LOSS', 'UNAUTHENTICATED']"
                                percent:
                                  description: The percentage answered.
                                  maximum: 100.0
                                  minimum: 0.0
                                  type: integer
                                status:
                                  description: "The HTTP status code, such as 503."
                                  maximum: 599.0
                                  minimum: 200.0
                                  type: integer
                              required:
                              - percent
                              type: object
                              x-kubernetes-validations:
                              - message: "give status, grpcStatus or both"
                                rule: has(self.status) || has(self.grpcStatus)
                            truncate:
                              description: The percentage whose response ends halfway through its body.
                              maximum: 100.0
                              minimum: 0.0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: "drop, dropResponse, duplicate, reorder, truncate and respond.percent must add up to between 1 and 100, or to 0 with a delay"
                            rule: "[(has(self.drop) ? self.drop : 0) + (has(self.dropResponse) ? self.dropResponse : 0) + (has(self.duplicate) ? self.duplicate : 0) + (has(self.reorder) ? self.reorder : 0) + (has(self.truncate) ? self.truncate : 0) + (has(self.respond) ? self.respond.percent : 0)].all(sum, (sum >= 1 || has(self.delay)) && sum <= 100)"
                          - message: "give port for requests to the victim, or peer for the calls that it makes"
                            rule: has(self.port) || has(self.peer)
                        rollingRestart:
                          description: "Evicts every pod in turn, each once the last is ready again."
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: "give exactly one fault, such as podKill: {}"
                        rule: "[has(self.podKill), has(self.networkPolicy), has(self.latency), has(self.packetLoss), has(self.partition), has(self.connectionReset), has(self.dnsFailure), has(self.requests), has(self.connectionExhaustion), has(self.nodeDrain), has(self.containerKill), has(self.freeze), has(self.cpuThrottle), has(self.rollingRestart), has(self.bandwidth), has(self.mtuBlackHole), has(self.observe)].exists_one(given, given)"
                    target:
                      description: "The pods that its victims are chosen from, never another fault's. Unset, it is the experiment's target."
                      properties:
                        avoid:
                          description: The names of pods that become victims only if no others can.
                          items:
                            type: string
                          maxItems: 16
                          type: array
                        domain:
                          description: "Instead of pods: every targeted pod in one zone or on one node is a victim."
                          properties:
                            key:
                              description: "The node label that names the domain, such as topology.kubernetes.io/zone or kubernetes.io/hostname."
                              maxLength: 317
                              minLength: 1
                              type: string
                            value:
                              description: The domain to hit. By default each run picks one that the limits allow.
                              maxLength: 63
                              minLength: 1
                              type: string
                          required:
                          - key
                          type: object
                        leader:
                          description: "Instead of pods: the victim is the leader, which is looked up again just before the fault. With domain, or for nodeDrain, it is the leader's zone or node that is hit."
                          properties:
                            http:
                              description: "A GET request to each pod. The one that answers with a status from 200 to 299, and with bodyContains, leads."
                              properties:
                                bodyContains:
                                  description: Text that only the leader has in the first MiB of its answer.
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                path:
                                  description: "The path and query, percent-encoded. The default is /."
                                  maxLength: 2048
                                  pattern: "^/[!-~]*$"
                                  type: string
                                port:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  description: The number or name of the pod's port.
                                  x-kubernetes-int-or-string: true
                                  x-kubernetes-validations:
                                  - message: "must be a port number from 1 to 65535, or a port name"
                                    rule: "type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 63"
                                tls:
                                  description: "Connect with TLS, and verify the pod's certificate. Here serverName defaults to the pod's IP."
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
                              - port
                              type: object
                            lease:
                              description: A Lease in the experiment's namespace. The pod that its holderIdentity names leads.
                              maxLength: 253
                              pattern: "^[a-z0-9][-.a-z0-9]*$"
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: give exactly one of lease and http
                            rule: has(self.lease) != has(self.http)
                        pod:
                          description: "Instead of pods: the name of the one victim. The run is Refused unless it is a ready pod of the target."
                          maxLength: 253
                          minLength: 1
                          type: string
                        pods:
                          anyOf:
                          - type: integer
                          - type: string
                          description: "How many victims: a number, or a percentage of the desired replicas such as \"30%\", rounded down. The default is 1."
                          x-kubernetes-int-or-string: true
                          x-kubernetes-validations:
                          - message: "must be a whole number up to 10000, or a percentage from 0% to 100%"
                            rule: "type(self) == int ? self >= 0 && self <= 10000 : self.matches('^(100|[1-9]?[0-9])%$')"
                        selector:
                          description: The labels of the targeted pods. Limits apply to each workload that owns one.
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
                          x-kubernetes-validations:
                          - message: "must not be empty: give matchLabels or matchExpressions"
                            rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                        workload:
                          description: The workload whose pods are targeted.
                          properties:
                            apiVersion:
                              description: Needed only when two API groups have a kind of this name.
                              maxLength: 317
                              minLength: 1
                              type: string
                            kind:
                              description: "Deployment, StatefulSet, DaemonSet, or any other kind that owns pods or ReplicaSets."
                              maxLength: 63
                              pattern: "^[A-Z][A-Za-z0-9]*$"
                              type: string
                            name:
                              description: The workload's name.
                              maxLength: 253
                              minLength: 1
                              type: string
                          required:
                          - kind
                          - name
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: give exactly one of workload and selector
                        rule: has(self.workload) != has(self.selector)
                      - message: "give pods or domain, not both"
                        rule: '!(has(self.pods) && has(self.domain))'
                      - message: "leader chooses the victim, so leave out pods and domain.value"
                        rule: '!has(self.leader) || !(has(self.pods) || (has(self.domain) && has(self.domain.value)))'
                      - message: "pod goes with no other choice of victims, and avoid only with pods"
                        rule: "[has(self.pod), has(self.avoid), has(self.domain) || has(self.leader)].filter(given, given).size() <= 1 && !(has(self.pod) && has(self.pods))"
                  required:
                  - fault
                  type: object
                  x-kubernetes-validations:
                  - message: "nodeDrain takes every targeted pod of a node, so leave out target.pods"
                    rule: '!has(self.fault.nodeDrain) || !has(self.target) || !has(self.target.pods)'
                  - message: "observe and rollingRestart need a run to themselves, so give this one an experiment of its own"
                    rule: '!has(self.fault.observe) && !has(self.fault.rollingRestart)'
                maxItems: 4
                type: array
              baseline:
                default: 10s
                description: How long the steady state is measured before the fault.
                maxLength: 32
                x-kubernetes-validations:
                - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                  rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                x-kubernetes-int-or-string: true
              blastRadius:
                description: "The limits that refuse a run, or abort it."
                properties:
                  collateralSelector:
                    description: The pods that count as collateral. The default is the whole namespace.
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
                  maxCollateralPods:
                    default: 0
                    description: "How many other pods may turn unready, restart or be deleted before the run is Aborted. Scaling and Jobs do not count."
                    maximum: 10000.0
                    minimum: 0.0
                    type: integer
                  maxPercent:
                    default: 50
                    description: The same as a percentage of each workload's desired replicas.
                    maximum: 100.0
                    minimum: 0.0
                    type: integer
                  maxPods:
                    description: "The most pods that may be down: victims and replicas that are already missing. The default, and the highest that counts, is the admin's ceiling."
                    maximum: 10000.0
                    minimum: 0.0
                    type: integer
                  minReady:
                    default: 1
                    description: "The ready pods, other than victims, that each workload must keep all through the run."
                    maximum: 10000.0
                    minimum: 0.0
                    type: integer
                type: object
              dryRun:
                description: "Resolve victims and limits into status, and touch nothing."
                type: boolean
              duration:
                default: 30s
                description: "How long the fault lasts. After a pod kill, how long its effects are watched."
                maxLength: 32
                x-kubernetes-validations:
                - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                  rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                x-kubernetes-int-or-string: true
              fault:
                description: What is done to the victims. Exactly one.
                properties:
                  bandwidth:
                    description: Limits the victims' throughput.
                    properties:
                      rate:
                        description: "For each second, each victim and each direction, such as 10Mbit or 1MB. The unit must say bits (bit, kbit, Mbit, Gbit) or bytes (B, kB, MB, GB, KiB, MiB, GiB)."
                        maxLength: 20
                        type: string
                        x-kubernetes-validations:
                        - message: "must be more than 0, with a unit that says bits or bytes, such as 10Mbit, 500kbit or 1MB"
                          rule: "self.matches('^([0-9]*[1-9][0-9]*(?:[.][0-9]+)?|0+[.][0-9]*[1-9][0-9]*) ?((?:[kKmMgG]|[KMG]i)?bit|(?:[kKMG]|[KMG]i)?B)(?:/s)?$')"
                      traffic:
                        description: "Narrows the fault by direction, peers and ports."
                        properties:
                          direction:
                            description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                            enum:
                            - Both
                            - Egress
                            - Ingress
                            type: string
                          family:
                            description: Only packets of this IP family. The default is both.
                            enum:
                            - IPv4
                            - IPv6
                            type: string
                          includeKubeletProbes:
                            description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                            type: boolean
                          peers:
                            description: The other end. Peers that appear during the run are covered. The default is anyone.
                            items:
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            maxItems: 16
                            type: array
                          ports:
                            description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                            items:
                              type: integer
                            maxItems: 32
                            type: array
                            x-kubernetes-validations:
                            - message: each port must be from 1 to 65535
                              rule: "self.all(port, port >= 1 && port <= 65535)"
                        type: object
                    required:
                    - rate
                    type: object
                  connectionExhaustion:
                    description: Holds idle connections open to the victims.
                    properties:
                      connections:
                        description: How many idle connections each victim gets.
                        maximum: 5000.0
                        minimum: 1.0
                        type: integer
                      port:
                        description: The victim's TCP port.
                        maximum: 65535.0
                        minimum: 1.0
                        type: integer
                    required:
                    - connections
                    - port
                    type: object
                  connectionReset:
                    description: "Resets the victims' connections at both ends, and refuses new ones."
                    properties:
                      measure:
                        description: "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once that is known, or a probe has lost a few requests. It needs peers, and one victim."
                        type: boolean
                      traffic:
                        description: "Narrows the fault by direction, peers and ports."
                        properties:
                          direction:
                            description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                            enum:
                            - Both
                            - Egress
                            - Ingress
                            type: string
                          family:
                            description: Only packets of this IP family. The default is both.
                            enum:
                            - IPv4
                            - IPv6
                            type: string
                          includeKubeletProbes:
                            description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                            type: boolean
                          peers:
                            description: The other end. Peers that appear during the run are covered. The default is anyone.
                            items:
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            maxItems: 16
                            type: array
                          ports:
                            description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                            items:
                              type: integer
                            maxItems: 32
                            type: array
                            x-kubernetes-validations:
                            - message: each port must be from 1 to 65535
                              rule: "self.all(port, port >= 1 && port <= 65535)"
                        type: object
                    type: object
                  containerKill:
                    description: "Kills a container's processes with SIGKILL, as the OOM killer does."
                    properties:
                      container:
                        description: The container's name. The default is the pod's default container.
                        maxLength: 63
                        pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                        type: string
                    type: object
                  cpuThrottle:
                    description: "Stops a container's processes for a share of the time, as a CPU limit does."
                    properties:
                      container:
                        description: The container's name. The default is the pod's default container.
                        maxLength: 63
                        pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                        type: string
                      percent:
                        description: The share of each 100 ms for which its processes are stopped.
                        maximum: 99.0
                        minimum: 1.0
                        type: integer
                    required:
                    - percent
                    type: object
                  dnsFailure:
                    description: "Drops the victims' DNS queries, so that lookups time out."
                    type: object
                  freeze:
                    description: "Stops every process of a container, as a long pause does."
                    properties:
                      container:
                        description: The container's name. The default is the pod's default container.
                        maxLength: 63
                        pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                        type: string
                    type: object
                  latency:
                    description: Delays the victims' packets.
                    properties:
                      delay:
                        description: "For each packet, so a request of several round trips sees a multiple of it."
                        maxLength: 32
                        x-kubernetes-validations:
                        - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                          rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                        pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                        x-kubernetes-int-or-string: true
                      jitter:
                        description: "Each packet's delay is up to this much shorter or longer, so packets can change order. The default is none."
                        maxLength: 32
                        x-kubernetes-validations:
                        - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                          rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                        pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                        x-kubernetes-int-or-string: true
                      measure:
                        description: "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once that is known, or a probe has lost a few requests. It needs peers, and one victim."
                        type: boolean
                      repliesOnly:
                        description: "Delay only the data that answers the victim's TCP calls, as a slow server does. Connections open at once, and delay may exceed duration."
                        type: boolean
                      traffic:
                        description: "Narrows the fault by direction, peers and ports."
                        properties:
                          direction:
                            description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                            enum:
                            - Both
                            - Egress
                            - Ingress
                            type: string
                          family:
                            description: Only packets of this IP family. The default is both.
                            enum:
                            - IPv4
                            - IPv6
                            type: string
                          includeKubeletProbes:
                            description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                            type: boolean
                          peers:
                            description: The other end. Peers that appear during the run are covered. The default is anyone.
                            items:
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            maxItems: 16
                            type: array
                          ports:
                            description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                            items:
                              type: integer
                            maxItems: 32
                            type: array
                            x-kubernetes-validations:
                            - message: each port must be from 1 to 65535
                              rule: "self.all(port, port >= 1 && port <= 65535)"
                        type: object
                    required:
                    - delay
                    type: object
                    x-kubernetes-validations:
                    - message: jitter must not be more than delay
                      rule: '!has(self.jitter) || string(self.jitter) != self.jitter || string(self.delay) != self.delay || duration(self.jitter) <= duration(self.delay)'
                  mtuBlackHole:
                    description: Silently drops the victims' large packets.
                    properties:
                      size:
                        description: "IP packets of more bytes than this, headers included, are dropped. Most networks carry up to 1500."
                        maximum: 65535.0
                        minimum: 68.0
                        type: integer
                      traffic:
                        description: "Narrows the fault by direction, peers and ports."
                        properties:
                          direction:
                            description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                            enum:
                            - Both
                            - Egress
                            - Ingress
                            type: string
                          family:
                            description: Only packets of this IP family. The default is both.
                            enum:
                            - IPv4
                            - IPv6
                            type: string
                          includeKubeletProbes:
                            description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                            type: boolean
                          peers:
                            description: The other end. Peers that appear during the run are covered. The default is anyone.
                            items:
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            maxItems: 16
                            type: array
                          ports:
                            description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                            items:
                              type: integer
                            maxItems: 32
                            type: array
                            x-kubernetes-validations:
                            - message: each port must be from 1 to 65535
                              rule: "self.all(port, port >= 1 && port <= 65535)"
                        type: object
                    required:
                    - size
                    type: object
                  networkPolicy:
                    description: Isolates the victims with a NetworkPolicy.
                    properties:
                      direction:
                        description: The connections to refuse. The default is Both.
                        enum:
                        - Both
                        - Egress
                        - Ingress
                        type: string
                      keepDns:
                        description: "Leave port 53 open, where it was open before the fault. The default is true."
                        type: boolean
                    type: object
                  nodeDrain:
                    description: "Evicts the target's pods from one node, and keeps them off it."
                    type: object
                  observe:
                    description: "Breaks nothing, and records whom the victims call."
                    type: object
                  packetLoss:
                    description: Loses a share of the victims' packets.
                    properties:
                      percent:
                        description: "The chance that a packet is lost, such as 20 or 0.5."
                        exclusiveMinimum: true
                        maximum: 100.0
                        minimum: 0.0
                        type: number
                      traffic:
                        description: "Narrows the fault by direction, peers and ports."
                        properties:
                          direction:
                            description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                            enum:
                            - Both
                            - Egress
                            - Ingress
                            type: string
                          family:
                            description: Only packets of this IP family. The default is both.
                            enum:
                            - IPv4
                            - IPv6
                            type: string
                          includeKubeletProbes:
                            description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                            type: boolean
                          peers:
                            description: The other end. Peers that appear during the run are covered. The default is anyone.
                            items:
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            maxItems: 16
                            type: array
                          ports:
                            description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                            items:
                              type: integer
                            maxItems: 32
                            type: array
                            x-kubernetes-validations:
                            - message: each port must be from 1 to 65535
                              rule: "self.all(port, port >= 1 && port <= 65535)"
                        type: object
                    required:
                    - percent
                    type: object
                  partition:
                    description: "Drops the victims' packets, those of open connections too."
                    properties:
                      measure:
                        description: "Time the victim's calls to these peers into status.run.proof.timing, and end the fault once that is known, or a probe has lost a few requests. It needs peers, and one victim."
                        type: boolean
                      traffic:
                        description: "Narrows the fault by direction, peers and ports."
                        properties:
                          direction:
                            description: "Egress is what the victim sends and Ingress what it receives. Both is either, and their replies. The default is Egress for latency and packetLoss, so that a round trip is hit once, and Both for the other faults."
                            enum:
                            - Both
                            - Egress
                            - Ingress
                            type: string
                          family:
                            description: Only packets of this IP family. The default is both.
                            enum:
                            - IPv4
                            - IPv6
                            type: string
                          includeKubeletProbes:
                            description: "Also hit the kubelet's probes of the victim, which are spared by default. A failing liveness probe restarts the container."
                            type: boolean
                          peers:
                            description: The other end. Peers that appear during the run are covered. The default is anyone.
                            items:
                              properties:
                                cidr:
                                  description: "An IPv4 or IPv6 address, or a block of them."
                                  maxLength: 49
                                  type: string
                                  x-kubernetes-validations:
                                  - message: must be an IP address or a block such as 10.0.0.0/8
                                    rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                                host:
                                  description: "A DNS name, which the operator resolves throughout the run."
                                  maxLength: 253
                                  pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                                  type: string
                                podSelector:
                                  description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                                  x-kubernetes-validations:
                                  - message: "must not be empty: give matchLabels or matchExpressions"
                                    rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                                service:
                                  description: "A Service: its ClusterIPs and the pods behind it."
                                  properties:
                                    name:
                                      description: The Service's name.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                    namespace:
                                      description: Its namespace. The default is the experiment's.
                                      maxLength: 63
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: "give exactly one of service, podSelector, cidr and host"
                                rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                            maxItems: 16
                            type: array
                          ports:
                            description: "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service peer, its port or its targetPort. The default is all."
                            items:
                              type: integer
                            maxItems: 32
                            type: array
                            x-kubernetes-validations:
                            - message: each port must be from 1 to 65535
                              rule: "self.all(port, port >= 1 && port <= 65535)"
                        type: object
                    type: object
                  podKill:
                    description: Evicts or deletes the victims.
                    properties:
                      gracePeriod:
                        description: "Overrides the grace period of the mode. It is rounded up to whole seconds, and is at least 1s."
                        maxLength: 32
                        x-kubernetes-validations:
                        - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                          rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                        pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                        x-kubernetes-int-or-string: true
                      ignorePdb:
                        description: "Use a plain delete, which no PodDisruptionBudget can refuse. blastRadius still applies."
                        type: boolean
                      mode:
                        description: "Evict gives the pod its own grace period. Delete is an eviction with 1s of grace: quick, but not a crash. The default is Evict."
                        enum:
                        - Delete
                        - Evict
                        type: string
                    type: object
                  requests:
                    description: "Delays or alters cleartext HTTP and gRPC requests to the victims, or from them."
                    properties:
                      delay:
                        description: "Holds every matching request this long, before its fate if it has one."
                        maxLength: 32
                        x-kubernetes-validations:
                        - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, and at least 1ms"
                          rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms')"
                        pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                        x-kubernetes-int-or-string: true
                      drop:
                        description: "The percentage whose connection, or HTTP/2 stream, is reset before the server sees them."
                        maximum: 100.0
                        minimum: 0.0
                        type: integer
                      dropResponse:
                        description: "The percentage whose connection, or HTTP/2 stream, is reset after the server has acted, in place of its response."
                        maximum: 100.0
                        minimum: 0.0
                        type: integer
                      duplicate:
                        description: The percentage sent to the server again once it has answered. Requests over 1 MiB are not.
                        maximum: 100.0
                        minimum: 0.0
                        type: integer
                      match:
                        description: Which requests. The default is all.
                        properties:
                          method:
                            description: "The method, such as POST."
                            pattern: "^[A-Z]{3,20}$"
                            type: string
                          path:
                            description: "What the path starts with, such as /orders. That of a gRPC call is /PACKAGE.SERVICE/METHOD."
                            maxLength: 1024
                            pattern: "^/[!-~]*$"
                            type: string
                        type: object
                      peer:
                        description: "Alter the calls that the victim makes to this peer, and not the requests that it gets."
                        properties:
                          cidr:
                            description: "An IPv4 or IPv6 address, or a block of them."
                            maxLength: 49
                            type: string
                            x-kubernetes-validations:
                            - message: must be an IP address or a block such as 10.0.0.0/8
                              rule: "self.matches('^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])[.]){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(/(3[0-2]|[12]?[0-9]))?|([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?)$')"
                          host:
                            description: "A DNS name, which the operator resolves throughout the run."
                            maxLength: 253
                            pattern: "^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$"
                            type: string
                          podSelector:
                            description: "Pods of the experiment's namespace, and the Services that lead only to them."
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
                            x-kubernetes-validations:
                            - message: "must not be empty: give matchLabels or matchExpressions"
                              rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                          service:
                            description: "A Service: its ClusterIPs and the pods behind it."
                            properties:
                              name:
                                description: The Service's name.
                                maxLength: 63
                                pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                type: string
                              namespace:
                                description: Its namespace. The default is the experiment's.
                                maxLength: 63
                                pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                type: string
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: "give exactly one of service, podSelector, cidr and host"
                          rule: "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)].exists_one(given, given)"
                      port:
                        description: "The victim's own port, not its Service's. With peer it is the peer's port, and the default is all of them."
                        maximum: 65535.0
                        minimum: 1.0
                        type: integer
                      reconnect:
                        description: "Reset the connections that are open when the fault starts, each between two requests if it can, since only new connections are altered. The default is true with peer or respond.grpcStatus."
                        type: boolean
                      reorder:
                        description: "The percentage held, for up to 1s, until a later request has been answered."
                        maximum: 100.0
                        minimum: 0.0
                        type: integer
                      respond:
                        description: Answers requests in the server's place.
                        properties:
                          grpcStatus:
                            anyOf:
                            - type: integer
                            - type: string
                            description: "The status for gRPC calls, by name or number, such as UNAVAILABLE or 14. Without status, other requests are not answered."
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: "must be a gRPC error: a number from 1 to 16, or a name such as UNAVAILABLE"
                              rule: "type(self) == int ? self >= 1 && self <= 16 : self in ['CANCELLED', 'UNKNOWN', 'INVALID_ARGUMENT', 'DEADLINE_EXCEEDED', 'NOT_FOUND', 'ALREADY_EXISTS', 'PERMISSION_DENIED', 'RESOURCE_EXHAUSTED', 'FAILED_PRECONDITION', 'ABORTED', 'OUT_OF_RANGE', 'UNIMPLEMENTED', 'INTERNAL', 'UNAVAILABLE', 'DATA_LOSS', 'UNAUTHENTICATED']"
                          percent:
                            description: The percentage answered.
                            maximum: 100.0
                            minimum: 0.0
                            type: integer
                          status:
                            description: "The HTTP status code, such as 503."
                            maximum: 599.0
                            minimum: 200.0
                            type: integer
                        required:
                        - percent
                        type: object
                        x-kubernetes-validations:
                        - message: "give status, grpcStatus or both"
                          rule: has(self.status) || has(self.grpcStatus)
                      truncate:
                        description: The percentage whose response ends halfway through its body.
                        maximum: 100.0
                        minimum: 0.0
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: "drop, dropResponse, duplicate, reorder, truncate and respond.percent must add up to between 1 and 100, or to 0 with a delay"
                      rule: "[(has(self.drop) ? self.drop : 0) + (has(self.dropResponse) ? self.dropResponse : 0) + (has(self.duplicate) ? self.duplicate : 0) + (has(self.reorder) ? self.reorder : 0) + (has(self.truncate) ? self.truncate : 0) + (has(self.respond) ? self.respond.percent : 0)].all(sum, (sum >= 1 || has(self.delay)) && sum <= 100)"
                    - message: "give port for requests to the victim, or peer for the calls that it makes"
                      rule: has(self.port) || has(self.peer)
                  rollingRestart:
                    description: "Evicts every pod in turn, each once the last is ready again."
                    type: object
                type: object
                x-kubernetes-validations:
                - message: "give exactly one fault, such as podKill: {}"
                  rule: "[has(self.podKill), has(self.networkPolicy), has(self.latency), has(self.packetLoss), has(self.partition), has(self.connectionReset), has(self.dnsFailure), has(self.requests), has(self.connectionExhaustion), has(self.nodeDrain), has(self.containerKill), has(self.freeze), has(self.cpuThrottle), has(self.rollingRestart), has(self.bandwidth), has(self.mtuBlackHole), has(self.observe)].exists_one(given, given)"
              historyLimit:
                description: How many finished runs status.history keeps. The default is 10.
                maximum: 200.0
                minimum: 1.0
                type: integer
              probes:
                description: "What is measured before, during and after the fault. With none, one is derived from the target's Service."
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
              recovery:
                description: How quickly the target must be back to its steady state.
                properties:
                  maxRestarts:
                    description: "How often the victims' containers may restart, all together, before the run is Failed. The default is 0."
                    maximum: 10000.0
                    minimum: 0.0
                    type: integer
                  within:
                    default: 60s
                    description: "The time in which pods must be ready and probes steady again, counted from a pod kill or from the end of any other fault."
                    maxLength: 32
                    x-kubernetes-validations:
                    - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s, from 1ms to 1h"
                      rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m')) && duration(self) >= duration('1ms') && duration(self) <= duration('1h')"
                    pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                    x-kubernetes-int-or-string: true
                type: object
              repeat:
                default: 1
                description: "How many times one run injects the fault. Each repetition waits for recovery, and is compared with the first baseline."
                maximum: 20.0
                minimum: 1.0
                type: integer
              schedule:
                description: "When to run. Without it, the experiment runs once for each target, fault and value of the annotation shakedown.dev/run."
                properties:
                  blackouts:
                    description: "Dates on which nothing is injected, whatever asked for the run."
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
                  cron:
                    description: "Five cron fields (minute, hour, day of month, month, day of week), or @hourly, @daily, @weekly, @monthly or @yearly."
                    maxLength: 128
                    type: string
                    x-kubernetes-validations:
                    - message: "must be five cron fields such as \"0 10 * * 1-5\", or a name such as @daily"
                      rule: "self.matches('^ *(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|([0-9A-Za-z*?/,-]+ +){4}[0-9A-Za-z*?/,-]+) *$')"
                  jitter:
                    description: Each run starts up to this much after its cron time.
                    maxLength: 32
                    x-kubernetes-validations:
                    - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                      rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                    pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                    x-kubernetes-int-or-string: true
                  pauseAfter:
                    default: 3
                    description: "The schedule pauses after this many runs in a row that were Failed, Inconclusive or Aborted at a limit. 0 never pauses."
                    maximum: 1000.0
                    minimum: 0.0
                    type: integer
                  timeZone:
                    description: "The IANA time zone of the schedule, such as Europe/Berlin. The default is UTC."
                    maxLength: 64
                    minLength: 1
                    type: string
                  windows:
                    description: "The hours in which a run's baseline and fault must fit, whatever asked for the run. With none, any hour will do."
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
                required:
                - cron
                type: object
              search:
                description: "Once the fault has held, find the strength at which it breaks the target."
                properties:
                  upTo:
                    anyOf:
                    - type: integer
                    - type: string
                    description: "The strongest value to try, in the fault's own unit, such as 5s, 50, 2.5% or 1Mbit. For a rate or a packet size, lower is stronger."
                    x-kubernetes-int-or-string: true
                required:
                - upTo
                type: object
              startWithin:
                default: 10m
                description: "How long a run waits for another run, a rollout or a drain before it is Refused. In a queue, the time starts again whenever the queue moves."
                maxLength: 32
                x-kubernetes-validations:
                - message: "must be a number and a unit (ms, s, m or h) with no space, such as 500ms, 30s or 1m30s"
                  rule: "[string(self)].all(text, (text.endsWith('s') || text.endsWith('m') || text.endsWith('h')) && !text.endsWith(' ms') && !text.endsWith(' s') && !text.endsWith(' m'))"
                pattern: "^([0-9]{1,5}([.][0-9]{1,6})?(ms|s|m|h)){1,4}$"
                x-kubernetes-int-or-string: true
              suspend:
                description: "Abort the run in progress, and start none."
                type: boolean
              target:
                description: "The pods that victims are chosen from, all in the experiment's own namespace."
                properties:
                  avoid:
                    description: The names of pods that become victims only if no others can.
                    items:
                      type: string
                    maxItems: 16
                    type: array
                  domain:
                    description: "Instead of pods: every targeted pod in one zone or on one node is a victim."
                    properties:
                      key:
                        description: "The node label that names the domain, such as topology.kubernetes.io/zone or kubernetes.io/hostname."
                        maxLength: 317
                        minLength: 1
                        type: string
                      value:
                        description: The domain to hit. By default each run picks one that the limits allow.
                        maxLength: 63
                        minLength: 1
                        type: string
                    required:
                    - key
                    type: object
                  leader:
                    description: "Instead of pods: the victim is the leader, which is looked up again just before the fault. With domain, or for nodeDrain, it is the leader's zone or node that is hit."
                    properties:
                      http:
                        description: "A GET request to each pod. The one that answers with a status from 200 to 299, and with bodyContains, leads."
                        properties:
                          bodyContains:
                            description: Text that only the leader has in the first MiB of its answer.
                            maxLength: 4096
                            minLength: 1
                            type: string
                          path:
                            description: "The path and query, percent-encoded. The default is /."
                            maxLength: 2048
                            pattern: "^/[!-~]*$"
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            description: The number or name of the pod's port.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: "must be a port number from 1 to 65535, or a port name"
                              rule: "type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 63"
                          tls:
                            description: "Connect with TLS, and verify the pod's certificate. Here serverName defaults to the pod's IP."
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
                        - port
                        type: object
                      lease:
                        description: A Lease in the experiment's namespace. The pod that its holderIdentity names leads.
                        maxLength: 253
                        pattern: "^[a-z0-9][-.a-z0-9]*$"
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: give exactly one of lease and http
                      rule: has(self.lease) != has(self.http)
                  pod:
                    description: "Instead of pods: the name of the one victim. The run is Refused unless it is a ready pod of the target."
                    maxLength: 253
                    minLength: 1
                    type: string
                  pods:
                    anyOf:
                    - type: integer
                    - type: string
                    description: "How many victims: a number, or a percentage of the desired replicas such as \"30%\", rounded down. The default is 1."
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: "must be a whole number up to 10000, or a percentage from 0% to 100%"
                      rule: "type(self) == int ? self >= 0 && self <= 10000 : self.matches('^(100|[1-9]?[0-9])%$')"
                  selector:
                    description: The labels of the targeted pods. Limits apply to each workload that owns one.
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
                    x-kubernetes-validations:
                    - message: "must not be empty: give matchLabels or matchExpressions"
                      rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)
                  workload:
                    description: The workload whose pods are targeted.
                    properties:
                      apiVersion:
                        description: Needed only when two API groups have a kind of this name.
                        maxLength: 317
                        minLength: 1
                        type: string
                      kind:
                        description: "Deployment, StatefulSet, DaemonSet, or any other kind that owns pods or ReplicaSets."
                        maxLength: 63
                        pattern: "^[A-Z][A-Za-z0-9]*$"
                        type: string
                      name:
                        description: The workload's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - kind
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: give exactly one of workload and selector
                  rule: has(self.workload) != has(self.selector)
                - message: "give pods or domain, not both"
                  rule: '!(has(self.pods) && has(self.domain))'
                - message: "leader chooses the victim, so leave out pods and domain.value"
                  rule: '!has(self.leader) || !(has(self.pods) || (has(self.domain) && has(self.domain.value)))'
                - message: "pod goes with no other choice of victims, and avoid only with pods"
                  rule: "[has(self.pod), has(self.avoid), has(self.domain) || has(self.leader)].filter(given, given).size() <= 1 && !(has(self.pod) && has(self.pods))"
            required:
            - fault
            - target
            type: object
            x-kubernetes-validations:
            - message: "nodeDrain takes every targeted pod of a node, so leave out target.pods"
              rule: '!has(self.fault.nodeDrain) || !has(self.target.pods)'
            - message: "search varies one fault, so leave out either search or also"
              rule: '!has(self.also) || size(self.also) == 0 || !has(self.search)'
            - message: "observe and rollingRestart need the run to themselves, so leave out also"
              rule: '!has(self.also) || size(self.also) == 0 || !(has(self.fault.observe) || has(self.fault.rollingRestart))'
            - message: "a step runs only after the one before it, so put schedule and afterRollout on the first step"
              rule: '!has(self.after) || !(has(self.schedule) || (has(self.afterRollout) && self.afterRollout))'
            - message: "rollingRestart takes every targeted pod in turn, so leave out target.pods and target.leader"
              rule: '!has(self.fault.rollingRestart) || !(has(self.target.pods) || has(self.target.leader))'
            description: What is wanted.
          status:
            properties:
              badRuns:
                description: The runs in a row that count towards schedule.pauseAfter.
                type: integer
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
              days:
                description: "A summary of each of the last 100 days that had a run, newest first."
                items:
                  properties:
                    aborted:
                      description: Those that a limit aborted.
                      type: integer
                    date:
                      description: "The day in UTC, such as 2026-03-31."
                      type: string
                    failed:
                      description: Those that failed.
                      type: integer
                    halted:
                      description: "Those that a person aborted, which shows nothing about the target."
                      type: integer
                    inconclusive:
                      description: Those that were inconclusive.
                      type: integer
                    lost:
                      description: Those of them that were lost.
                      type: integer
                    passed:
                      description: The runs that passed.
                      type: integer
                    recoveryTime:
                      description: The longest recovery of a run that passed.
                      type: string
                    refused:
                      description: Those that were refused.
                      type: integer
                    requests:
                      description: "The probes' requests, from each injection until its recovery."
                      type: integer
                  type: object
                type: array
              fault:
                description: The name of the fault in the spec.
                type: string
              firstFailed:
                description: "The first run since then that failed, or that a limit aborted. A pass clears it."
                properties:
                  finishedAt:
                    description: When it ended.
                    format: date-time
                    type: string
                  holds:
                    description: "With search: the greatest strength that held."
                    type: string
                  id:
                    description: The run's id.
                    type: string
                  images:
                    description: "The images that the victims ran, as many as fit."
                    items:
                      type: string
                    type: array
                  message:
                    description: "The cause, as one sentence for people."
                    type: string
                  moreVictims:
                    description: How many more victims there were.
                    type: integer
                  outcome:
                    description: How the system behaved.
                    enum:
                    - CorruptedState
                    - GracefulRejection
                    - Leak
                    - NoRecovery
                    - PreservedInvariant
                    - RecoverableDegradation
                    - RetryStorm
                    - UnboundedGrowth
                    - VerificationGap
                    type: string
                  probes:
                    description: What each probe measured.
                    items:
                      properties:
                        failed:
                          description: "Those that were lost, or failed."
                          type: integer
                        max:
                          description: Its highest value.
                          type: number
                        min:
                          description: A query's lowest value.
                          type: number
                        name:
                          description: The probe's name.
                          type: string
                        p99:
                          description: The 99th percentile of a request's time.
                          type: string
                        requests:
                          description: "The requests, queries or checks that finished."
                          type: integer
                      type: object
                    type: array
                  reason:
                    description: "The cause, as one word for programs."
                    type: string
                  recoveryTime:
                    description: How long recovery took.
                    type: string
                  revision:
                    description: A digest of their pod template.
                    type: string
                  startedAt:
                    description: When it started.
                    format: date-time
                    type: string
                  trial:
                    description: "A digest of the target, the faults and what was expected. The report compares only runs that share it."
                    type: string
                  verdict:
                    description: How it ended.
                    enum:
                    - Aborted
                    - Failed
                    - Inconclusive
                    - Passed
                    - Refused
                    type: string
                  victims:
                    description: "The names of the victims, as many as fit."
                    items:
                      type: string
                    type: array
                type: object
              history:
                description: "The last finished runs, newest first, as many as historyLimit."
                items:
                  properties:
                    finishedAt:
                      description: When it ended.
                      format: date-time
                      type: string
                    holds:
                      description: "With search: the greatest strength that held."
                      type: string
                    id:
                      description: The run's id.
                      type: string
                    images:
                      description: "The images that the victims ran, as many as fit."
                      items:
                        type: string
                      type: array
                    message:
                      description: "The cause, as one sentence for people."
                      type: string
                    moreVictims:
                      description: How many more victims there were.
                      type: integer
                    outcome:
                      description: How the system behaved.
                      enum:
                      - CorruptedState
                      - GracefulRejection
                      - Leak
                      - NoRecovery
                      - PreservedInvariant
                      - RecoverableDegradation
                      - RetryStorm
                      - UnboundedGrowth
                      - VerificationGap
                      type: string
                    probes:
                      description: What each probe measured.
                      items:
                        properties:
                          failed:
                            description: "Those that were lost, or failed."
                            type: integer
                          max:
                            description: Its highest value.
                            type: number
                          min:
                            description: A query's lowest value.
                            type: number
                          name:
                            description: The probe's name.
                            type: string
                          p99:
                            description: The 99th percentile of a request's time.
                            type: string
                          requests:
                            description: "The requests, queries or checks that finished."
                            type: integer
                        type: object
                      type: array
                    reason:
                      description: "The cause, as one word for programs."
                      type: string
                    recoveryTime:
                      description: How long recovery took.
                      type: string
                    revision:
                      description: A digest of their pod template.
                      type: string
                    startedAt:
                      description: When it started.
                      format: date-time
                      type: string
                    trial:
                      description: "A digest of the target, the faults and what was expected. The report compares only runs that share it."
                      type: string
                    verdict:
                      description: How it ended.
                      enum:
                      - Aborted
                      - Failed
                      - Inconclusive
                      - Passed
                      - Refused
                      type: string
                    victims:
                      description: "The names of the victims, as many as fit."
                      items:
                        type: string
                      type: array
                  type: object
                type: array
              lastPassed:
                description: "The last run that passed, even if history no longer has it."
                properties:
                  finishedAt:
                    description: When it ended.
                    format: date-time
                    type: string
                  holds:
                    description: "With search: the greatest strength that held."
                    type: string
                  id:
                    description: The run's id.
                    type: string
                  images:
                    description: "The images that the victims ran, as many as fit."
                    items:
                      type: string
                    type: array
                  message:
                    description: "The cause, as one sentence for people."
                    type: string
                  moreVictims:
                    description: How many more victims there were.
                    type: integer
                  outcome:
                    description: How the system behaved.
                    enum:
                    - CorruptedState
                    - GracefulRejection
                    - Leak
                    - NoRecovery
                    - PreservedInvariant
                    - RecoverableDegradation
                    - RetryStorm
                    - UnboundedGrowth
                    - VerificationGap
                    type: string
                  probes:
                    description: What each probe measured.
                    items:
                      properties:
                        failed:
                          description: "Those that were lost, or failed."
                          type: integer
                        max:
                          description: Its highest value.
                          type: number
                        min:
                          description: A query's lowest value.
                          type: number
                        name:
                          description: The probe's name.
                          type: string
                        p99:
                          description: The 99th percentile of a request's time.
                          type: string
                        requests:
                          description: "The requests, queries or checks that finished."
                          type: integer
                      type: object
                    type: array
                  reason:
                    description: "The cause, as one word for programs."
                    type: string
                  recoveryTime:
                    description: How long recovery took.
                    type: string
                  revision:
                    description: A digest of their pod template.
                    type: string
                  startedAt:
                    description: When it started.
                    format: date-time
                    type: string
                  trial:
                    description: "A digest of the target, the faults and what was expected. The report compares only runs that share it."
                    type: string
                  verdict:
                    description: How it ended.
                    enum:
                    - Aborted
                    - Failed
                    - Inconclusive
                    - Passed
                    - Refused
                    type: string
                  victims:
                    description: "The names of the victims, as many as fit."
                    items:
                      type: string
                    type: array
                type: object
              message:
                description: "What is happening now, or what happened last and how to run again."
                type: string
              nextRunTime:
                description: "When the schedule is next due, jitter included."
                format: date-time
                type: string
              observedGeneration:
                default: -1
                description: The generation of the spec that this status describes.
                type: integer
              phase:
                description: Where the experiment stands.
                enum:
                - Baseline
                - Finished
                - Injecting
                - Recovering
                - Waiting
                type: string
              run:
                description: "The run in progress, or the last one."
                properties:
                  also:
                    description: What became of each entry of also.
                    items:
                      properties:
                        after:
                          description: How long after the first fault it is due.
                          type: string
                        fault:
                          description: The name of the fault.
                          type: string
                        injectedAt:
                          description: When it was injected.
                          format: date-time
                          type: string
                        proof:
                          description: The evidence that it took effect.
                          properties:
                            counters:
                              additionalProperties:
                                type: integer
                              description: "What was counted, such as pods gone or packets matched."
                              type: object
                            measuredDelay:
                              description: The median delay that packets or requests really got.
                              type: string
                            measuredRate:
                              description: "For bandwidth: what really got through each second while packets had to wait, such as 9.98Mbit."
                              type: string
                            message:
                              description: "What was seen, or what was not."
                              type: string
                            proven:
                              description: Whether the fault was seen to take effect on every victim.
                              type: boolean
                            timing:
                              description: "With measure: how the victim waited and retried."
                              properties:
                                abandonedAfter:
                                  description: "How soon its own callers hung up on it, if they did."
                                  type: string
                                answeredAfter:
                                  description: How long it took to answer the median request that waited.
                                  type: string
                                attempts:
                                  description: "The calls that it made, one after another, for one request."
                                  type: integer
                                calls:
                                  description: "The calls that it began: new connections, and requests on open ones."
                                  type: integer
                                complete:
                                  description: Whether a longer fault would tell no more.
                                  type: boolean
                                followsRequests:
                                  description: "Whether its calls came with its requests, waited for or not."
                                  type: boolean
                                reason:
                                  description: Why a figure is left out.
                                  type: string
                                requests:
                                  description: "The requests that it received, other than the kubelet's."
                                  type: integer
                                requestsFailed:
                                  description: "Those of them that it answered with an HTTP status of 500 or more, or not at all. Where no call could be seen, any request counts."
                                  type: integer
                                requestsWaiting:
                                  description: Those that waited for such a call.
                                  type: integer
                                sideBySide:
                                  description: "Whether further calls failed beside those, as when it makes several at once."
                                  type: boolean
                                timeout:
                                  description: How long it waited for a reply before it closed the connection.
                                  type: string
                                turnedUnready:
                                  description: Whether it turned unready under the fault.
                                  type: boolean
                                waited:
                                  description: "How long it waited for a reply, where it never gave up."
                                  type: string
                              type: object
                          type: object
                        victims:
                          description: The pods chosen for it. run.victims has them too.
                          items:
                            properties:
                              name:
                                description: The pod's name.
                                type: string
                              node:
                                description: The node it ran on.
                                type: string
                              restarts:
                                description: How often its containers have restarted since the injection.
                                type: integer
                              uid:
                                description: "Its UID, which tells it from a successor of the same name."
                                type: string
                            type: object
                          type: array
                        workloads:
                          description: "Its targeted workloads, as KIND/NAME."
                          items:
                            type: string
                          type: array
                      type: object
                    type: array
                  breachToClean:
                    description: "For a run that was stopped: the time from the breach until the fault was confirmed gone."
                    type: string
                  calls:
                    description: The peers that the victims were seen to call.
                    items:
                      properties:
                        addresses:
                          description: The first few addresses at which it was called.
                          items:
                            type: string
                          type: array
                        connections:
                          description: "The connections that were open or opened. For UDP, the datagrams."
                          type: integer
                        kind:
                          description: "Service, the kind of a workload, or External."
                          type: string
                        name:
                          description: "Its name, or the outside address."
                          type: string
                        namespace:
                          description: The namespace of a Service or workload.
                          type: string
                        podLabels:
                          additionalProperties:
                            type: string
                          description: "For a workload of the same namespace: the labels of its pods."
                          type: object
                        port:
                          description: "The port that was called. For a Service, the Service's own."
                          type: integer
                        protocol:
                          description: TCP or UDP.
                          type: string
                      type: object
                    type: array
                  cleanAt:
                    description: When it was confirmed gone.
                    format: date-time
                    type: string
                  fault:
                    description: The name of the fault that was run.
                    type: string
                  finishedAt:
                    description: When the run ended.
                    format: date-time
                    type: string
                  generation:
                    description: The generation of the spec that was run.
                    type: integer
                  id:
                    description: "Identifies the run in logs, Events and labels."
                    type: string
                  images:
                    description: The images that the victims ran.
                    items:
                      type: string
                    type: array
                  injectedAt:
                    description: When the fault of the latest repetition was injected.
                    format: date-time
                    type: string
                  leaderChanges:
                    description: "How often target.leader moved before a fault, so that the run chose its victim again."
                    type: integer
                  limits:
                    description: "The limits that applied, and how close the run came to them."
                    properties:
                      desired:
                        description: The target's desired replicas.
                        type: integer
                      maxPercent:
                        description: "blastRadius.maxPercent, within the admin's ceiling."
                        type: integer
                      maxPods:
                        description: "blastRadius.maxPods, within the admin's ceiling."
                        type: integer
                      minReady:
                        description: blastRadius.minReady.
                        type: integer
                      ready:
                        description: "Its ready pods, victims included."
                        type: integer
                    type: object
                  message:
                    description: "The cause of the verdict, as one sentence to act on."
                    type: string
                  number:
                    description: Counts the experiment's runs from 1.
                    type: integer
                  observedAt:
                    description: When the operator last wrote down what it saw. A gap makes the run Inconclusive.
                    format: date-time
                    type: string
                  outcome:
                    description: How the system behaved under the fault.
                    enum:
                    - CorruptedState
                    - GracefulRejection
                    - Leak
                    - NoRecovery
                    - PreservedInvariant
                    - RecoverableDegradation
                    - RetryStorm
                    - UnboundedGrowth
                    - VerificationGap
                    type: string
                  podsReadyAt:
                    description: When the target had its ready pods back.
                    format: date-time
                    type: string
                  probes:
                    description: What each probe measured.
                    items:
                      properties:
                        after:
                          description: The last window after recovery.
                          properties:
                            failed:
                              description: "Those that were lost, or failed."
                              type: integer
                            failures:
                              additionalProperties:
                                type: integer
                              description: The lost requests by cause.
                              type: object
                            firstFailure:
                              description: When the first lost request was due.
                              format: date-time
                              type: string
                            last:
                              description: Its last value.
                              type: number
                            lastFailure:
                              description: When the last one was.
                              format: date-time
                              type: string
                            max:
                              description: Its highest value.
                              type: number
                            mean:
                              description: Its mean.
                              type: number
                            min:
                              description: A query's lowest value.
                              type: number
                            p50:
                              description: The median time of a request.
                              type: string
                            p99:
                              description: The 99th percentile.
                              type: string
                            rejected:
                              description: "Those that were turned away gracefully, and are not counted as lost."
                              type: integer
                            requests:
                              description: "The requests, queries or checks that finished."
                              type: integer
                            successPercent:
                              description: "The share that was not lost, rounded down to two places."
                              type: number
                          type: object
                        before:
                          description: The baseline.
                          properties:
                            failed:
                              description: "Those that were lost, or failed."
                              type: integer
                            failures:
                              additionalProperties:
                                type: integer
                              description: The lost requests by cause.
                              type: object
                            firstFailure:
                              description: When the first lost request was due.
                              format: date-time
                              type: string
                            last:
                              description: Its last value.
                              type: number
                            lastFailure:
                              description: When the last one was.
                              format: date-time
                              type: string
                            max:
                              description: Its highest value.
                              type: number
                            mean:
                              description: Its mean.
                              type: number
                            min:
                              description: A query's lowest value.
                              type: number
                            p50:
                              description: The median time of a request.
                              type: string
                            p99:
                              description: The 99th percentile.
                              type: string
                            rejected:
                              description: "Those that were turned away gracefully, and are not counted as lost."
                              type: integer
                            requests:
                              description: "The requests, queries or checks that finished."
                              type: integer
                            successPercent:
                              description: "The share that was not lost, rounded down to two places."
                              type: number
                          type: object
                        derived:
                          description: Whether it was derived from the target's Service.
                          type: boolean
                        during:
                          description: "From the injection until recovery, over all repetitions."
                          properties:
                            failed:
                              description: "Those that were lost, or failed."
                              type: integer
                            failures:
                              additionalProperties:
                                type: integer
                              description: The lost requests by cause.
                              type: object
                            firstFailure:
                              description: When the first lost request was due.
                              format: date-time
                              type: string
                            last:
                              description: Its last value.
                              type: number
                            lastFailure:
                              description: When the last one was.
                              format: date-time
                              type: string
                            max:
                              description: Its highest value.
                              type: number
                            mean:
                              description: Its mean.
                              type: number
                            min:
                              description: A query's lowest value.
                              type: number
                            p50:
                              description: The median time of a request.
                              type: string
                            p99:
                              description: The 99th percentile.
                              type: string
                            rejected:
                              description: "Those that were turned away gracefully, and are not counted as lost."
                              type: integer
                            requests:
                              description: "The requests, queries or checks that finished."
                              type: integer
                            successPercent:
                              description: "The share that was not lost, rounded down to two places."
                              type: number
                          type: object
                        longestOutage:
                          description: "With expect.maxOutage: the longest stretch without a success since the latest injection."
                          type: string
                        metFault:
                          description: Whether its requests were seen to cross the fault. It is absent for a probe that sends none.
                          type: boolean
                        name:
                          description: The probe's name.
                          type: string
                        series:
                          description: The whole run in at most 60 equal steps.
                          items:
                            properties:
                              failed:
                                description: Those that were lost.
                                type: integer
                              peak:
                                description: "The slowest request in milliseconds, or a query's highest value."
                                type: number
                              requests:
                                description: The requests or queries that were due in it.
                                type: integer
                              time:
                                description: When the step begins.
                                format: date-time
                                type: string
                            type: object
                          type: array
                        target:
                          description: What it sent or asked.
                          type: string
                        trend:
                          description: "With repeat: how much the probe's value in repetitions changes from one to the next, as a least-squares slope."
                          type: number
                      type: object
                    type: array
                  proof:
                    description: The evidence that the fault took effect.
                    properties:
                      counters:
                        additionalProperties:
                          type: integer
                        description: "What was counted, such as pods gone or packets matched."
                        type: object
                      measuredDelay:
                        description: The median delay that packets or requests really got.
                        type: string
                      measuredRate:
                        description: "For bandwidth: what really got through each second while packets had to wait, such as 9.98Mbit."
                        type: string
                      message:
                        description: "What was seen, or what was not."
                        type: string
                      proven:
                        description: Whether the fault was seen to take effect on every victim.
                        type: boolean
                      timing:
                        description: "With measure: how the victim waited and retried."
                        properties:
                          abandonedAfter:
                            description: "How soon its own callers hung up on it, if they did."
                            type: string
                          answeredAfter:
                            description: How long it took to answer the median request that waited.
                            type: string
                          attempts:
                            description: "The calls that it made, one after another, for one request."
                            type: integer
                          calls:
                            description: "The calls that it began: new connections, and requests on open ones."
                            type: integer
                          complete:
                            description: Whether a longer fault would tell no more.
                            type: boolean
                          followsRequests:
                            description: "Whether its calls came with its requests, waited for or not."
                            type: boolean
                          reason:
                            description: Why a figure is left out.
                            type: string
                          requests:
                            description: "The requests that it received, other than the kubelet's."
                            type: integer
                          requestsFailed:
                            description: "Those of them that it answered with an HTTP status of 500 or more, or not at all. Where no call could be seen, any request counts."
                            type: integer
                          requestsWaiting:
                            description: Those that waited for such a call.
                            type: integer
                          sideBySide:
                            description: "Whether further calls failed beside those, as when it makes several at once."
                            type: boolean
                          timeout:
                            description: How long it waited for a reply before it closed the connection.
                            type: string
                          turnedUnready:
                            description: Whether it turned unready under the fault.
                            type: boolean
                          waited:
                            description: "How long it waited for a reply, where it never gave up."
                            type: string
                        type: object
                    type: object
                  reason:
                    description: "The cause of the verdict, as one word for programs."
                    type: string
                  recoveryTime:
                    description: "The time until pods were ready and probes steady, from a pod kill or from the end of any other fault. With repeat, the longest."
                    type: string
                  repetition:
                    description: "The repetition in progress, or the last one, from 1."
                    type: integer
                  repetitions:
                    description: "With repeat: each repetition that recovered."
                    items:
                      properties:
                        number:
                          description: Counts from 1.
                          type: integer
                        recoveryTime:
                          description: "How long recovery took, if there was one."
                          type: string
                        values:
                          additionalProperties:
                            type: number
                          description: "By probe: a query's value after recovery, or the p99 of requests in milliseconds."
                          type: object
                      type: object
                    type: array
                  revision:
                    description: The revision of the victims' pod template.
                    type: string
                  search:
                    description: "With search: the strengths that held and broke."
                    properties:
                      breaks:
                        description: The weakest value that broke the target.
                        type: string
                      holds:
                        description: The strongest value that was proven to hold.
                        type: string
                      message:
                        description: "What the search found, and why it ended if that was early."
                        type: string
                      own:
                        description: "While the search goes on: the result at the fault's own value, which becomes the run's."
                        properties:
                          cleanAt:
                            description: When it was confirmed gone.
                            format: date-time
                            type: string
                          ending:
                            description: The verdict that it earned.
                            properties:
                              message:
                                description: "The cause, as one sentence to act on."
                                type: string
                              outcome:
                                description: How the system behaved.
                                enum:
                                - CorruptedState
                                - GracefulRejection
                                - Leak
                                - NoRecovery
                                - PreservedInvariant
                                - RecoverableDegradation
                                - RetryStorm
                                - UnboundedGrowth
                                - VerificationGap
                                type: string
                              reason:
                                description: "The cause, as one word for programs."
                                type: string
                              verdict:
                                description: The verdict.
                                enum:
                                - Aborted
                                - Failed
                                - Inconclusive
                                - Passed
                                - Refused
                                type: string
                            type: object
                          injectedAt:
                            description: When it was injected.
                            format: date-time
                            type: string
                          podsReadyAt:
                            description: When the target had its ready pods back.
                            format: date-time
                            type: string
                          probes:
                            description: What each probe measured.
                            items:
                              properties:
                                after:
                                  description: The last window after recovery.
                                  properties:
                                    failed:
                                      description: "Those that were lost, or failed."
                                      type: integer
                                    failures:
                                      additionalProperties:
                                        type: integer
                                      description: The lost requests by cause.
                                      type: object
                                    firstFailure:
                                      description: When the first lost request was due.
                                      format: date-time
                                      type: string
                                    last:
                                      description: Its last value.
                                      type: number
                                    lastFailure:
                                      description: When the last one was.
                                      format: date-time
                                      type: string
                                    max:
                                      description: Its highest value.
                                      type: number
                                    mean:
                                      description: Its mean.
                                      type: number
                                    min:
                                      description: A query's lowest value.
                                      type: number
                                    p50:
                                      description: The median time of a request.
                                      type: string
                                    p99:
                                      description: The 99th percentile.
                                      type: string
                                    rejected:
                                      description: "Those that were turned away gracefully, and are not counted as lost."
                                      type: integer
                                    requests:
                                      description: "The requests, queries or checks that finished."
                                      type: integer
                                    successPercent:
                                      description: "The share that was not lost, rounded down to two places."
                                      type: number
                                  type: object
                                before:
                                  description: The baseline.
                                  properties:
                                    failed:
                                      description: "Those that were lost, or failed."
                                      type: integer
                                    failures:
                                      additionalProperties:
                                        type: integer
                                      description: The lost requests by cause.
                                      type: object
                                    firstFailure:
                                      description: When the first lost request was due.
                                      format: date-time
                                      type: string
                                    last:
                                      description: Its last value.
                                      type: number
                                    lastFailure:
                                      description: When the last one was.
                                      format: date-time
                                      type: string
                                    max:
                                      description: Its highest value.
                                      type: number
                                    mean:
                                      description: Its mean.
                                      type: number
                                    min:
                                      description: A query's lowest value.
                                      type: number
                                    p50:
                                      description: The median time of a request.
                                      type: string
                                    p99:
                                      description: The 99th percentile.
                                      type: string
                                    rejected:
                                      description: "Those that were turned away gracefully, and are not counted as lost."
                                      type: integer
                                    requests:
                                      description: "The requests, queries or checks that finished."
                                      type: integer
                                    successPercent:
                                      description: "The share that was not lost, rounded down to two places."
                                      type: number
                                  type: object
                                derived:
                                  description: Whether it was derived from the target's Service.
                                  type: boolean
                                during:
                                  description: "From the injection until recovery, over all repetitions."
                                  properties:
                                    failed:
                                      description: "Those that were lost, or failed."
                                      type: integer
                                    failures:
                                      additionalProperties:
                                        type: integer
                                      description: The lost requests by cause.
                                      type: object
                                    firstFailure:
                                      description: When the first lost request was due.
                                      format: date-time
                                      type: string
                                    last:
                                      description: Its last value.
                                      type: number
                                    lastFailure:
                                      description: When the last one was.
                                      format: date-time
                                      type: string
                                    max:
                                      description: Its highest value.
                                      type: number
                                    mean:
                                      description: Its mean.
                                      type: number
                                    min:
                                      description: A query's lowest value.
                                      type: number
                                    p50:
                                      description: The median time of a request.
                                      type: string
                                    p99:
                                      description: The 99th percentile.
                                      type: string
                                    rejected:
                                      description: "Those that were turned away gracefully, and are not counted as lost."
                                      type: integer
                                    requests:
                                      description: "The requests, queries or checks that finished."
                                      type: integer
                                    successPercent:
                                      description: "The share that was not lost, rounded down to two places."
                                      type: number
                                  type: object
                                longestOutage:
                                  description: "With expect.maxOutage: the longest stretch without a success since the latest injection."
                                  type: string
                                metFault:
                                  description: Whether its requests were seen to cross the fault. It is absent for a probe that sends none.
                                  type: boolean
                                name:
                                  description: The probe's name.
                                  type: string
                                series:
                                  description: The whole run in at most 60 equal steps.
                                  items:
                                    properties:
                                      failed:
                                        description: Those that were lost.
                                        type: integer
                                      peak:
                                        description: "The slowest request in milliseconds, or a query's highest value."
                                        type: number
                                      requests:
                                        description: The requests or queries that were due in it.
                                        type: integer
                                      time:
                                        description: When the step begins.
                                        format: date-time
                                        type: string
                                    type: object
                                  type: array
                                target:
                                  description: What it sent or asked.
                                  type: string
                                trend:
                                  description: "With repeat: how much the probe's value in repetitions changes from one to the next, as a least-squares slope."
                                  type: number
                              type: object
                            type: array
                          proof:
                            description: The evidence that it took effect.
                            properties:
                              counters:
                                additionalProperties:
                                  type: integer
                                description: "What was counted, such as pods gone or packets matched."
                                type: object
                              measuredDelay:
                                description: The median delay that packets or requests really got.
                                type: string
                              measuredRate:
                                description: "For bandwidth: what really got through each second while packets had to wait, such as 9.98Mbit."
                                type: string
                              message:
                                description: "What was seen, or what was not."
                                type: string
                              proven:
                                description: Whether the fault was seen to take effect on every victim.
                                type: boolean
                              timing:
                                description: "With measure: how the victim waited and retried."
                                properties:
                                  abandonedAfter:
                                    description: "How soon its own callers hung up on it, if they did."
                                    type: string
                                  answeredAfter:
                                    description: How long it took to answer the median request that waited.
                                    type: string
                                  attempts:
                                    description: "The calls that it made, one after another, for one request."
                                    type: integer
                                  calls:
                                    description: "The calls that it began: new connections, and requests on open ones."
                                    type: integer
                                  complete:
                                    description: Whether a longer fault would tell no more.
                                    type: boolean
                                  followsRequests:
                                    description: "Whether its calls came with its requests, waited for or not."
                                    type: boolean
                                  reason:
                                    description: Why a figure is left out.
                                    type: string
                                  requests:
                                    description: "The requests that it received, other than the kubelet's."
                                    type: integer
                                  requestsFailed:
                                    description: "Those of them that it answered with an HTTP status of 500 or more, or not at all. Where no call could be seen, any request counts."
                                    type: integer
                                  requestsWaiting:
                                    description: Those that waited for such a call.
                                    type: integer
                                  sideBySide:
                                    description: "Whether further calls failed beside those, as when it makes several at once."
                                    type: boolean
                                  timeout:
                                    description: How long it waited for a reply before it closed the connection.
                                    type: string
                                  turnedUnready:
                                    description: Whether it turned unready under the fault.
                                    type: boolean
                                  waited:
                                    description: "How long it waited for a reply, where it never gave up."
                                    type: string
                                type: object
                            type: object
                          recoveryTime:
                            description: How long recovery took.
                            type: string
                          repetitions:
                            description: "With repeat: each repetition."
                            items:
                              properties:
                                number:
                                  description: Counts from 1.
                                  type: integer
                                recoveryTime:
                                  description: "How long recovery took, if there was one."
                                  type: string
                                values:
                                  additionalProperties:
                                    type: number
                                  description: "By probe: a query's value after recovery, or the p99 of requests in milliseconds."
                                  type: object
                              type: object
                            type: array
                          victims:
                            description: Its victims.
                            items:
                              properties:
                                name:
                                  description: The pod's name.
                                  type: string
                                node:
                                  description: The node it ran on.
                                  type: string
                                restarts:
                                  description: How often its containers have restarted since the injection.
                                  type: integer
                                uid:
                                  description: "Its UID, which tells it from a successor of the same name."
                                  type: string
                              type: object
                            type: array
                          withdrawnAt:
                            description: When it was withdrawn.
                            format: date-time
                            type: string
                        type: object
                      steps:
                        description: "Each value that was tried, in order, from the fault's own. At most ten."
                        items:
                          properties:
                            failed:
                              description: Those that were lost.
                              type: integer
                            message:
                              description: "What broke, or what was not seen."
                              type: string
                            metFault:
                              description: Whether any of them was seen to cross the fault.
                              type: boolean
                            requests:
                              description: The requests that the probes sent under the fault.
                              type: integer
                            result:
                              description: Untouched means that no traffic reached a limit on rate or size. It is absent while the step is in progress.
                              enum:
                              - Broke
                              - Held
                              - Inconclusive
                              - Untouched
                              type: string
                            strength:
                              description: "The value, in the fault's own unit."
                              type: string
                          type: object
                        type: array
                    type: object
                  startedAt:
                    description: When the run started.
                    format: date-time
                    type: string
                  stopping:
                    description: "How the run will end, once its fault is confirmed gone."
                    properties:
                      message:
                        description: "The cause, as one sentence to act on."
                        type: string
                      outcome:
                        description: How the system behaved.
                        enum:
                        - CorruptedState
                        - GracefulRejection
                        - Leak
                        - NoRecovery
                        - PreservedInvariant
                        - RecoverableDegradation
                        - RetryStorm
                        - UnboundedGrowth
                        - VerificationGap
                        type: string
                      reason:
                        description: "The cause, as one word for programs."
                        type: string
                      verdict:
                        description: The verdict.
                        enum:
                        - Aborted
                        - Failed
                        - Inconclusive
                        - Passed
                        - Refused
                        type: string
                    type: object
                  timeline:
                    description: "What happened, in order."
                    items:
                      properties:
                        event:
                          description: "Baseline, Warning, Injected, Proven, Withdrawn, Clean, PodsReady, Recovered, Step, Stopping, or the verdict."
                          type: string
                        message:
                          description: What happened.
                          type: string
                        time:
                          description: When it happened.
                          format: date-time
                          type: string
                      type: object
                    type: array
                  verdict:
                    description: How the run ended. It is absent until then.
                    enum:
                    - Aborted
                    - Failed
                    - Inconclusive
                    - Passed
                    - Refused
                    type: string
                  victims:
                    description: "The pods chosen for the fault, in the latest repetition."
                    items:
                      properties:
                        name:
                          description: The pod's name.
                          type: string
                        node:
                          description: The node it ran on.
                          type: string
                        restarts:
                          description: How often its containers have restarted since the injection.
                          type: integer
                        uid:
                          description: "Its UID, which tells it from a successor of the same name."
                          type: string
                      type: object
                    type: array
                  withdrawnAt:
                    description: When that fault was withdrawn.
                    format: date-time
                    type: string
                  workloads:
                    description: "The targeted workloads, as KIND/NAME. Runs that share one take turns."
                    items:
                      type: string
                    type: array
                type: object
              trigger:
                description: What asked for the last run. A new run is due when the experiment differs from it.
                properties:
                  after:
                    description: "With after: the last run of the step before that has been answered."
                    properties:
                      run:
                        description: The id of its run.
                        type: string
                      uid:
                        description: The UID of that experiment.
                        type: string
                    type: object
                  annotation:
                    description: A digest of the annotation shakedown.dev/run.
                    type: string
                  request:
                    description: "A request by annotation, from when it is seen until its run is over."
                    properties:
                      annotation:
                        description: A digest of the value.
                        type: string
                      despite:
                        description: "The runs that had not recovered when it was set, and so do not hold it back."
                        items:
                          type: string
                        type: array
                    type: object
                  rollout:
                    description: "A digest of the target's pod templates, for afterRollout."
                    type: string
                  scheduledAt:
                    description: The last scheduled time that was taken.
                    format: date-time
                    type: string
                  spec:
                    description: A digest of the target and the fault.
                    type: string
                type: object
              unrecovered:
                description: Set after a run that did not recover. It holds the namespace's runs back until its workloads are healthy again.
                properties:
                  probedAt:
                    description: "When the probes were last tried again, which they are while a run waits."
                    format: date-time
                    type: string
                  probes:
                    description: "Whether the pods were ready and a probe failed, so that the probes must pass too."
                    type: boolean
                  run:
                    description: The run's id.
                    type: string
                  workloads:
                    description: "The workloads that must have all their pods ready, as KIND/NAME."
                    items:
                      type: string
                    type: array
                type: object
              waiting:
                description: Set while a run is due and cannot start yet.
                properties:
                  behind:
                    description: The id of the run that it last waited for.
                    type: string
                  movedAt:
                    description: "When the queue had last moved, as this was written. startWithin counts from the latest move."
                    format: date-time
                    type: string
                  reason:
                    description: "The cause, as one word for programs."
                    type: string
                  since:
                    description: "When the run became due, which is its place in the queue."
                    format: date-time
                    type: string
                  workloads:
                    description: "The workloads that it needs, as KIND/NAME."
                    items:
                      type: string
                    type: array
                type: object
              warnings:
                description: "Likely mistakes in the spec, each with its field and remedy. They stop nothing."
                items:
                  type: string
                type: array
            type: object
            description: What the operator found.
            default:
              observedGeneration: -1
        type: object
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
