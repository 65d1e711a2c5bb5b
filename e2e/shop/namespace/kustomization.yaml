resources: [namespace.yaml]
