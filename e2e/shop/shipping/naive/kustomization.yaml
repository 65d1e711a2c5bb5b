# It limits the time to connect, and leaves the wait for an answer at nginx's default.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: Deployment, name: quotes}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: 60s}
