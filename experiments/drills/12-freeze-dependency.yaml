# Stops one pod of a dependency, as a long pause does. It still accepts connections, and answers none.
# Finds: callers that limit the time to connect, but not the wait for an answer. Needs the Helm value injector.processFaults.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: freeze-dependency}
spec:
  target: {workload: {kind: Deployment, name: shipping}}
  fault:
    freeze: {}
  baseline: 10s
  duration: 20s
  recovery: {within: 60s}
  probes:
    - name: quote # a request to the caller
      http: {service: quotes, path: /, rate: 10, timeout: 3s}
      abort: {successPercent: 10}
