# The mailer sends whatever it is given.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: Deployment, name: mailer}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: "false"}
