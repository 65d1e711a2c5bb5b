resources: [../../namespace, registry.yaml]
