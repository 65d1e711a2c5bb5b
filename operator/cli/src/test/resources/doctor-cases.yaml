# Each case is `doctor -n shop` on this cluster, with the case's objects added. One of the same kind and name is merged
# in, and its lists are appended. `expect` has a line for each result of the check, in which " ... " stands for any text.
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {shakedown.dev/experiments: allowed}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: chaos, labels: {kubernetes.io/metadata.name: chaos}}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    status: {nodeInfo: {operatingSystem: linux, architecture: arm64, kernelVersion: 6.1.0, osImage: Debian}}
  - apiVersion: v1
    kind: PodTemplate
    metadata: {name: shakedown-injector, namespace: chaos}
    template:
      metadata: {labels: {app.kubernetes.io/component: injector}}
      spec: {volumes: [{name: netns, hostPath: {path: /var/run/netns}}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shakedown, namespace: chaos, annotations: {meta.helm.sh/release-name: shakedown}}
    spec:
      selector: {matchLabels: {app.kubernetes.io/component: operator}}
      template:
        metadata: {labels: {app.kubernetes.io/component: operator}}
        spec:
          containers:
            - image: registry.example.com:5000/shakedown:0.1.0
              env:
                - {name: SHAKEDOWN_RELEASE, value: shakedown}
                - {name: INJECTOR_TEMPLATE, value: shakedown-injector}
                - {name: INJECTOR_PROCESS_TEMPLATE, value: shakedown-injector-processes}
                - {name: INJECTOR_PORT, value: "7443"}
                - {name: SHAKEDOWN_PROMETHEUS_URL, value: "http://me:secret@metrics.monitoring.svc:9090"}
    status: {readyReplicas: 1}

cases:
  - {name: the oldest version, check: version, version: v1.30.3-eks-a18cd3a, expect: ["Ok"]}
  - {name: a version before it, check: version, version: v1.29.15+k3s1, expect: ["Problem ... 1.30 or later"]}
  - name: no CRDs
    check: crds
    expect: ["Problem ... resilienceexperiments ... kubectl apply", "Problem ... reliabilityaudits"]

  - name: an image that cannot be pulled
    check: operator
    objects:
      - {kind: Deployment, metadata: {name: shakedown}, status: {readyReplicas: 0}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: operator, namespace: chaos, labels: {app.kubernetes.io/component: operator}}
        status: {containerStatuses: [{state: {waiting: {reason: ImagePullBackOff, message: denied}}}]}
    expect: ["Problem ... ImagePullBackOff (denied) ... helm upgrade shakedown ./helm -n chaos ... imagePullSecrets"]
  - name: OpenShift refuses the operator's user
    check: operator
    objects:
      - kind: Deployment
        metadata: {name: shakedown}
        status:
          readyReplicas: 0
          conditions:
            - {type: ReplicaFailure, reason: FailedCreate, message: unable to validate against any security context constraint}
    expect: ["Problem ... FailedCreate ... runAsUser=null"]
  - name: an operator that is scaled away
    check: operator
    objects: [{kind: Deployment, metadata: {name: shakedown}, spec: {replicas: 0}}]
    expect: ["Problem ... $ kubectl -n chaos scale deployment shakedown --replicas=1"]
  - name: a second operator
    check: operator
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: second, namespace: shop}
        spec: {template: {spec: {containers: [{env: [{name: SHAKEDOWN_RELEASE, value: second}]}]}}}
    expect: ["Problem ... chaos/shakedown and shop/second ... scale deployment second --replicas=0"]
  - name: a second operator that is scaled away
    check: operator
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: second, namespace: shop}
        spec: {replicas: 0, template: {spec: {containers: [{env: [{name: SHAKEDOWN_RELEASE, value: second}]}]}}}
    expect: ["Ok: chaos/shakedown"]
  - name: a halt of the whole cluster
    check: opt-in
    objects: [{kind: Namespace, metadata: {name: chaos, annotations: {shakedown.dev/halt: "true"}}}]
    expect: ["Ok", "Problem ... $ kubectl annotate namespace chaos shakedown.dev/halt-"]

  - name: Talos enforces baseline with no label
    check: pod-security
    objects: [{kind: Node, metadata: {name: a}, status: {nodeInfo: {osImage: Talos (v1.9.1)}}}]
    expect: ["Problem ... baseline ... enforce=privileged"]
  - name: process faults are off until the admin asks for them
    check: pod-security
    objects:
      - {kind: Deployment, metadata: {name: shakedown}, spec: {replicas: 0}}
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: plain, namespace: chaos, annotations: {meta.helm.sh/release-name: plain}}
        spec:
          template:
            metadata: {labels: {app.kubernetes.io/component: operator}}
            spec:
              containers:
                - env: [{name: SHAKEDOWN_RELEASE, value: shakedown}, {name: INJECTOR_TEMPLATE, value: shakedown-injector}]
        status: {readyReplicas: 1}
    expect: ["Ok", "Note: containerKill ... are switched off ... --set 'injector.processFaults=true'"]
  - name: a restricted namespace of experiments is no obstacle
    check: pod-security
    objects: [{kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: restricted}}}]
    expect: ["Ok"]

  - name: only a webhook that is called for our pods or Jobs is named
    check: webhooks
    objects:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        metadata: {name: many}
        webhooks:
          - name: opted-out
            rules: [{operations: [CREATE], apiGroups: [""], resources: [pods]}]
            objectSelector: {matchExpressions: [{key: sidecar.istio.io/inject, operator: NotIn, values: ["false"]}]}
          - {name: other-kinds, rules: [{operations: ["*"], apiGroups: [cert-manager.io], resources: ["*"]}]}
          - name: elsewhere
            rules: [{operations: [CREATE], apiGroups: [""], resources: [pods]}]
            namespaceSelector: {matchLabels: {team: other}}
          - {name: mjob.kb.io, rules: [{operations: [CREATE], apiGroups: [batch], resources: [jobs]}]}
    expect: ["Note: Webhook mjob.kb.io ... shop and chaos ... /webhooks/3/objectSelector/matchExpressions"]

  - {name: no mesh, check: mesh, expect: ["Ok"]}
  - name: a mesh without the operator, which was installed without Helm
    check: mesh
    objects:
      - {kind: Namespace, metadata: {name: shop, annotations: {linkerd.io/inject: enabled}}}
      - kind: Deployment
        metadata: {name: shakedown, annotations: {meta.helm.sh/release-name: null}}
    expect:
      - >-
        Note: Linkerd ... outside ... helm template ... 'image.repository=registry.example.com:5000/shakedown'
        --set-string 'podAnnotations.linkerd\.io/inject=enabled' --set 'injector.bypassMesh=true' | kubectl apply
  - name: an operator behind a sidecar that injectors cannot pass
    check: mesh
    objects: [{kind: Namespace, metadata: {name: chaos, labels: {istio-injection: enabled}}}]
    expect: ["Note: The operator is in Istio ... 7443 ... injector.bypassMesh=true"]
  - name: one that they can
    check: mesh
    objects:
      - {kind: Namespace, metadata: {name: chaos, labels: {istio-injection: enabled}}}
      - kind: Deployment
        metadata: {name: shakedown}
        spec: {template: {metadata: {annotations: {traffic.sidecar.istio.io/excludeInboundPorts: "9090,7443"}}}}
    expect: ["Ok"]

  - {name: an unknown plugin is not vouched for, check: cni, expect: ["Note ... --try --fault networkPolicy"]}
  - name: Flannel, beside a Calico that runs nowhere
    check: cni
    objects:
      - apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: kube-flannel-ds}
        spec: {template: {spec: {containers: [{name: kube-flannel}]}}}
        status: {desiredNumberScheduled: 1}
      - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: calico-node}, status: {desiredNumberScheduled: 0}}
    expect: ["Problem: Flannel ... limits.allowedFaults={podKill,nodeDrain,rollingRestart,containerKill,freeze,cpuThrottle,latency"]
  - name: Amazon's plugin with its policy agent on
    check: cni
    objects:
      - apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: aws-node}
        spec: {template: {spec: {containers: [{name: aws-eks-nodeagent, args: [--enable-network-policy=true]}]}}}
        status: {desiredNumberScheduled: 1}
    expect: ["Ok: Amazon VPC CNI"]

  - name: a default deny around the operator
    check: policies
    objects:
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {name: deny, namespace: chaos}
        spec: {podSelector: {}, policyTypes: [Ingress]}
    expect: ['Problem ... keep injectors from the operator ... "app.kubernetes.io/component":"injector"']

  - {name: Arm nodes, check: nodes, expect: ["Ok: 1 node: linux/arm64."]}
  - name: a Windows node, and an old kernel under Docker
    check: nodes
    objects:
      - {apiVersion: v1, kind: Node, metadata: {name: w}, status: {nodeInfo: {operatingSystem: windows, architecture: amd64}}}
      - {kind: Node, metadata: {name: a}, status: {nodeInfo: {kernelVersion: 5.4.0, containerRuntimeVersion: "docker://24"}}}
    expect:
      - "Ok: 2 nodes"
      - "Note ... w (windows/amd64) ... arch=arm64"
      - "Note: On a, Linux is older than 5.11"
      - "Problem ... injector.netnsPath=/var/run/docker/netns"

  - name: a kernel with no pidfds
    check: nodes
    objects: [{kind: Node, metadata: {name: a}, status: {nodeInfo: {kernelVersion: 4.19.0}}}]
    expect: ["Ok", "Note ... older than 5.11", "Note ... older than 5.3 ... --fault containerKill,freeze,cpuThrottle"]

  - name: a Prometheus URL that names no Service, beside one that it may have meant
    check: prometheus
    objects:
      - apiVersion: v1
        kind: Service
        metadata: {name: prometheus-server, namespace: monitoring}
        spec: {ports: [{port: 80, targetPort: 9090}]}
    expect: ["Problem: No Service has the name metrics.monitoring.svc, ... http://prometheus-server.monitoring.svc:80"]
  - name: a Prometheus with no ready pod
    check: prometheus
    objects:
      - apiVersion: v1
        kind: Service
        metadata: {name: metrics, namespace: monitoring}
        spec: {selector: {app: prometheus}, ports: [{port: 9090}]}
    expect: ["Problem ... has no ready pod"]
