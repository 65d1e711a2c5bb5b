# Resets one in ten of the gRPC calls that one pod makes to a service. Its other callers are untouched.
# Finds: calls that are safe to repeat and are never tried again, so that each blip reaches a user.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: drop-grpc-calls}
spec:
  target: {workload: {kind: Deployment, name: gateway}}
  fault:
    requests:
      peer: {service: {name: settings}}
      match: {path: /grpc.health.v1.Health/} # /PACKAGE.SERVICE/, or one method
      drop: 10 # or respond: {percent: 10, grpcStatus: UNAVAILABLE}
  baseline: 10s
  duration: 30s
  recovery: {within: 30s}
  probes:
    - name: settings # any request that makes the call
      grpc: {service: gateway, rate: 25, timeout: 5s}
