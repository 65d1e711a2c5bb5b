# A pod is ready as soon as its port is open.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/path, value: /alive}
