image:
  # Required. No image is published: docs/install.md shows how to build and push your own.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# With two, one is a standby that takes over within about 15 s.
replicas: 1

# The ceilings for every experiment.
limits:
  # Victims at one time, over all runs. Also the default and the highest blastRadius.maxPods.
  maxPods: 10
  # The highest blastRadius.maxPercent that counts.
  maxPercent: 100
  # The longest baseline, and the longest duration times repeat.
  maxDuration: 30m
  maxConcurrentRuns: 3
  # Requests a second, over all probes of one run.
  maxProbeRate: 1000
  # Names as in spec.fault, such as [podKill, latency]. Empty allows every fault.
  allowedFaults: []

# The short-lived pod that applies packet faults, requests and connectionExhaustion; see
# docs/faults.md. It needs the Pod Security level privileged in the release's namespace.
injector:
  # Always off with singleNamespace.
  enabled: true
  # The default is image.repository with -injector added. The tag is the operator's.
  repository: ""
  # Where the container runtime keeps network namespaces. Docker uses /var/run/docker/netns.
  netnsPath: /var/run/netns
  # Allows containerKill, freeze and cpuThrottle. Their injectors see and can signal every process of a node.
  processFaults: false
  # The folder that holds PID/cgroup for each process of the node.
  cgroupsPath: /proc
  # The operator's port that injectors dial.
  port: 7443
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 512Mi}
  podAnnotations: {}
  # Keeps that port from the operator's Istio or Linkerd sidecar, since injectors have none.
  bypassMesh: false
  # Lets the injector use the SCC privileged. Helm finds OpenShift by itself, but helm template cannot.
  openShift: false
  # For nodes that enforce SELinux. On OpenShift the default is spc_t.
  seLinuxType: ""
  # Replaces the image's entry point.
  command: []

# The pod that keeps a node empty during nodeDrain. It runs in the experiment's namespace.
idlePod:
  # The default is registry.k8s.io/pause:3.10.
  image: ""
  # As in a pod, such as [{name: mirror}]. The Secrets must be in each experiment's namespace.
  imagePullSecrets: []

# The throwaway pods of `shakedown doctor --try`. They run the operator's image.
doctor:
  # The defaults are the operator's. Set them to try the faults on other nodes.
  nodeSelector: {}
  tolerations: []
  podAnnotations: {}
  # Replaces the command that starts their server.
  command: []

audit:
  # Lets audits list ConfigMaps, to find the hosts that workloads call and the keys that they lack.
  # Only keys, addresses and single words are kept. When off, they appear in status.notSeen.
  readConfigMaps: true

# The one Prometheus that probes may read.
prometheus:
  url: ""
  # A Secret in the release's namespace, with any of the keys token, username, password, ca.crt and tenant.
  secret: ""

# Where people are told; see docs/notifications.md. The annotation shakedown.dev/notify picks by name.
notifications: []
# - name: payments
#   format: Slack    # or Teams, or CloudEvents
#   secret: slack    # in the release's namespace, with the address under the key url
#   on: [Failed, Recovered, Paused, Finding]   # the default; Finished is every run

# Namespaces in which the operator may run job probes.
jobProbeNamespaces: []
# Namespaces in which it may do that, and also read Secrets for probe headers.
probeNamespaces: []

# Confines the operator to the release's namespace, and installs nothing cluster-wide.
# An admin installs the CRDs first.
singleNamespace: false

crds:
  # Installs and upgrades the CRDs. They are kept on uninstall, and so are your resources.
  install: true

admissionPolicies:
  # Checks the rights of each experiment's author, and confines the operator's own token.
  enabled: true

monitoring:
  # A ServiceMonitor and a PrometheusRule. Each needs the Prometheus Operator's CRDs.
  serviceMonitor: false
  alerts: false
  # A ConfigMap that Grafana's dashboard sidecar loads.
  dashboards: false
  # Added to all three, such as the release label that kube-prometheus-stack selects by.
  labels: {}
  # Keep it well under your shortest fault, or dashboards will miss that fault.
  interval: 10s
  # Where your on-call engineers can read docs/runbook.md. Each alert links to a section of it.
  runbookUrl: docs/runbook.md

log:
  json: true
  level: INFO

# The heap is 40% of the memory limit. To size it by the number of pods, see docs/performance.md.
resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 512Mi}

# Set these to put the operator in a service mesh, so that its probes may reach meshed pods.
podLabels: {}
podAnnotations: {}

nodeSelector: {}
tolerations: []
priorityClassName: ""
# The operator's user and group. Set it to null where the cluster assigns them, as OpenShift does.
runAsUser: 65532

# Replaces the image's entry point.
command: []
# Where metrics and health checks are served, on port 8080.
bindAddress: 0.0.0.0
