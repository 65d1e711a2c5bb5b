apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {shakedown.dev/experiments: allowed}
  annotations: {sandbox.shakedown.dev/share-services: "false"}
---
# Lets the operator run the checks that job probes name.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shakedown-job-probes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shakedown-job-probes}
subjects: [{kind: ServiceAccount, name: shakedown, namespace: shakedown-system}]
