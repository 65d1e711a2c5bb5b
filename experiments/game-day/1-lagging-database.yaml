# The first step of a game day: the mildest fault, to see that the shop and the probe are fit for the rest.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: lagging-database}
spec:
  target: {workload: {kind: Deployment, name: orders}}
  fault:
    latency:
      delay: 50ms
      traffic: {peers: [{service: {name: postgres}}]}
  baseline: 10s
  duration: 20s
  recovery: {within: 30s}
  probes:
    - name: place-order
      http:
        service: orders
        method: POST
        path: /orders
        headers: [{name: Idempotency-Key, value: $(REQUEST_ID)}]
        rate: 10
        timeout: 5s
