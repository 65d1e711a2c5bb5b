# Cuts one pod of a dependency off with a NetworkPolicy, as a wrong label does. It stays ready, and keeps getting calls.
# Finds: callers that wait too long to connect, and pages that fail for want of something optional.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: isolate-a-pod}
spec:
  target: {workload: {kind: Deployment, name: products}}
  fault:
    networkPolicy: {direction: Ingress}
  baseline: 10s
  duration: 30s
  recovery: {within: 30s}
  probes:
    - name: home # of the caller
      http: {service: gateway, path: /home, rate: 10, timeout: 4s}
      abort: {successPercent: 25}
