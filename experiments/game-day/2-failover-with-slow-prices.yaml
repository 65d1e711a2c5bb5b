# The second step: the database drops its connections, and then the price service turns slow as well.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: failover-with-slow-prices}
spec:
  after: {experiment: lagging-database}
  target: {workload: {kind: Deployment, name: orders}}
  fault:
    connectionReset:
      traffic: {peers: [{service: {name: postgres}}]}
  also:
    - after: 2s
      target: {workload: {kind: Deployment, name: prices}}
      fault:
        latency: {delay: 100ms}
  blastRadius: {maxPercent: 100, minReady: 0} # prices has one pod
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
      expect: {when: AfterRecovery} # orders may be lost while the database is away
      abort: {successPercent: 10}
