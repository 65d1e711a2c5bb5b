# The chart's values in the sandbox. programs.txt says what the commands are.
# @SANDBOX@ stands for the sandbox's folder, and @SERVICES@ for the first half of its Service addresses.
image:
  repository: sandbox.invalid/shakedown
podLabels: {scrape: "true", app: shakedown}
podAnnotations:
  sandbox.shakedown.dev/run: "true"
command: [shakedown-operator]
bindAddress: $(POD_IP)
injector:
  command: [shakedown-injector]
  netnsPath: "@SANDBOX@/netns"
  processFaults: true
  cgroupsPath: "@SANDBOX@/cgroups"
  podAnnotations:
    sandbox.shakedown.dev/run: "true"
doctor:
  command: [shakedown-throwaway]
  podAnnotations:
    sandbox.shakedown.dev/run: "true"
    sandbox.shakedown.dev/network: "true"
limits:
  maxConcurrentRuns: 50
  maxPods: 10
prometheus:
  url: http://@SERVICES@.0.90:9090
