# The last step kills a pod, which is safe only if the step before has shown that the other one heals.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: lose-a-pod}
spec:
  after: {experiment: failover-with-slow-prices}
  target: {workload: {kind: Deployment, name: orders}}
  fault:
    podKill: {}
  baseline: 10s
  duration: 20s
  recovery: {within: 60s}
  probes:
    - name: place-order
      http:
        service: orders
        method: POST
        path: /orders
        headers: [{name: Idempotency-Key, value: $(REQUEST_ID)}]
        rate: 10
        timeout: 5s
