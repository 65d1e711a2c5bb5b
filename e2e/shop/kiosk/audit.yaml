apiVersion: shakedown.dev/v1alpha1
kind: ReliabilityAudit
metadata: {name: kiosk, namespace: kiosk}
spec:
  # The others call nothing, and leaving them out keeps the demo short.
  selector:
    matchExpressions: [{key: app, operator: In, values: [web, orders]}]
  verify:
    faults: [latency, connectionReset]
    duration: 3s
    probes: [{name: checkout, http: {service: web, path: /checkout, timeout: 3s}}]
    dependencies: [{from: orders, to: loyalty, need: Soft}]
