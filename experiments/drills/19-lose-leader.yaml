# Finds the leader of an etcd cluster and freezes it, as a long pause or a hung node does.
# Finds: a failover that takes longer than the clients can wait. Needs the Helm value injector.processFaults.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: lose-leader}
spec:
  target:
    workload: {kind: StatefulSet, name: registry}
    leader:
      http: {port: 2379, path: /metrics, bodyContains: "etcd_server_is_leader 1"} # or lease: NAME
  fault:
    freeze: {}
  baseline: 10s
  duration: 20s
  recovery: {within: 60s}
  probes:
    - name: write
      http:
        service: registry # headless, so each ready member is asked in turn
        method: POST
        path: /v3/kv/put
        body: '{"key": "c2hha2Vkb3du", "value": "MQ=="}' # shakedown=1
        rate: 20
        timeout: 2s
      expect: {maxOutage: 5s} # writes may be lost, as long as they resume in time
      abort: {successPercent: 0} # wait for the election, to learn how long it takes
