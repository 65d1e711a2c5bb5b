# Leaves one pod a twentieth of the time to run in, as a tight CPU limit does under load.
# Finds: a liveness probe that restarts a pod which is only slow. Needs the Helm value injector.processFaults.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: starve-cpu}
spec:
  target: {workload: {kind: Deployment, name: thumbnails}}
  fault:
    cpuThrottle: {percent: 95}
  baseline: 10s
  duration: 45s # longer than the liveness probe's period times its failureThreshold
  recovery: {within: 60s} # by default, no restart is allowed
  probes:
    - name: picture
      http: {service: thumbnails, path: /, rate: 10, timeout: 5s}
      expect: {when: AfterRecovery}
      abort: {successPercent: 10}
