# Kills a consumer of a Redis stream between its work and its acknowledgement. It gets those messages again.
# Finds: work that is done twice. Needs the Helm value injector.processFaults.
apiVersion: shakedown.dev/v1alpha1
kind: ResilienceExperiment
metadata: {name: kill-before-ack}
spec:
  target: {workload: {kind: Deployment, name: mailer}}
  fault:
    containerKill: {}
  baseline: 10s
  duration: 15s
  recovery: {within: 60s}
  probes:
    - name: enqueue # keeps the consumers busy
      tcp: {service: queue, send: "XADD mails * to customer-$(REQUEST_ID)\r\n", rate: 20, timeout: 5s}
      expect: {bodyContains: $} # an id starts with $, and an error with -
    - name: no-mail-is-doubled
      guards: Integrity
      job: {fromCronJob: no-mail-is-doubled} # your own check
