# An audit that finds every call, forces it to be slow, silent and reset, and reports what each service needs.
# It only shows its plan in status.plan until you remove dryRun. See docs/dependencies.md.
apiVersion: shakedown.dev/v1alpha1
kind: ReliabilityAudit
metadata: {name: audit-dependencies}
spec:
  verify:
    dryRun: true
    faults: [podKill, latency, partition, connectionReset]
    # The requests that matter. A call is Hard if these fail without it.
    probes:
      - {name: cart, http: {service: web, path: /cart}}
    # What the team believes. It is a finding if this call proves Hard.
    dependencies:
      - {from: web, to: recommendations, need: Soft}
    timeZone: Europe/Berlin
    windows: [{days: [Mon, Tue, Wed, Thu], from: "10:00", to: "16:00"}]
