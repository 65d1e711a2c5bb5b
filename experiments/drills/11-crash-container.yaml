# Kills one pod's container with no warning, as the OOM killer does. The next one starts on the files that it left.
# Finds: stale locks and half-written files, which a new pod never meets. Needs the Helm value injector.processFaults.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: crash-container}
spec:
  target: {workload: {kind: Deployment, name: invoices}}
  fault:
    containerKill: {}
  baseline: 10s
  duration: 15s
  recovery: {within: 60s}
  probes:
    - name: invoice
      http: {service: invoices, path: /, rate: 20, timeout: 5s}
      expect: {when: AfterRecovery} # a crash loses the requests that were on their way
      abort: {successPercent: 10}
