resources: [../../namespace, ../../postgres, callers.yaml, peers.yaml]
configMapGenerator:
  - {name: postgres, behavior: merge, files: [SCHEMA=schema.sql]}
