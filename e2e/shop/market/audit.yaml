apiVersion: shakedown.dev/v1alpha1
kind: ReliabilityAudit
metadata: {name: market}
spec:
  verify:
    faults: [latency, partition, connectionReset]
    duration: 3s
    probes:
      - {name: product, http: {service: gateway, path: /product, rate: 10, timeout: 3s}}
    dependencies:
      - {from: web, to: ratings, need: Soft}
      - {from: web, to: ads, need: Soft}
