# Replaces every pod in turn under load, as each deployment does. The workload itself is not changed.
# Finds: pods that call themselves ready before they can serve, and pods that exit with requests on their way.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: restart-under-load}
spec:
  target: {workload: {kind: Deployment, name: storefront}}
  fault:
    rollingRestart: {}
  baseline: 10s
  duration: 30s # at least: the run goes on until every pod is new
  recovery: {within: 60s} # for each pod
  probes:
    - name: page # by default, no request may be lost
      http: {service: storefront, path: /, rate: 20, timeout: 5s}
