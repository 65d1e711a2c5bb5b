# A bug for each finding that forcing a call can give. The database is a single pod.
namespace: naive-market
resources: [../base]
patches:
  - target: {kind: Deployment, name: gateway|web|stock}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [naive]}
