# Silently drops large packets between one pod and a service that it calls, as a tunnel with a small MTU does.
# Finds: calls that limit only the time to connect. They connect at once, and then wait for an answer that never comes.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: lose-large-packets}
spec:
  target: {workload: {kind: Deployment, name: gateway}}
  fault:
    mtuBlackHole:
      size: 1200
      traffic: {peers: [{service: {name: products}}]}
  baseline: 10s
  duration: 30s
  recovery: {within: 30s}
  probes:
    - name: small # passes either way, as your health checks will
      http: {service: gateway, path: /home, rate: 3, timeout: 4s}
    - name: large
      http: {service: gateway, path: /reviews, rate: 7, timeout: 4s}
      abort: {successPercent: 25}
