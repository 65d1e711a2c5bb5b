# The lock is a folder, which the server removes as it stops.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: Deployment, name: invoices}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: folder}
