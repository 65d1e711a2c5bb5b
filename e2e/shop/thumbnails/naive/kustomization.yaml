# Its liveness probe renders a picture, and has the default second for that.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: Deployment, name: thumbnails}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/livenessProbe/httpGet/path, value: /self-test}
      - {op: replace, path: /spec/template/spec/containers/0/livenessProbe/timeoutSeconds, value: 1}
