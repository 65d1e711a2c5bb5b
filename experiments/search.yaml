# How slow may the database get? It must take 100 ms, and the search then finds where it breaks.
# The answer is in status.run.search, as holds and breaks.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: database-margin}
spec:
  target: {workload: {kind: Deployment, name: orders}}
  fault:
    latency:
      delay: 100ms
      traffic: {peers: [{service: {name: postgres}}]}
  search: {upTo: 5s}
  duration: 20s
  probes:
    - name: place-order
      http:
        service: orders
        method: POST
        path: /orders
        headers: [{name: Idempotency-Key, value: $(REQUEST_ID)}]
        rate: 10
        timeout: 4500ms # how long your callers wait
      expect: {successPercent: 99}
