# The election timeout was raised to 8 s, as is often done to quiet a slow disk.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: StatefulSet}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: "8000"}
