# Limits the link between one pod and a service that it calls, as a busy link between zones does.
# Finds: calls that move far more data than they need, and queue up behind each other.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: thin-link}
spec:
  target: {workload: {kind: Deployment, name: gateway}}
  fault:
    bandwidth:
      rate: 500kbit # each second, in each direction
      traffic: {peers: [{service: {name: products}}]}
  baseline: 10s
  duration: 30s
  recovery: {within: 30s}
  probes:
    - name: products # a path that moves much data
      http: {service: gateway, path: /products, rate: 6, timeout: 4s}
      abort: {successPercent: 25}
