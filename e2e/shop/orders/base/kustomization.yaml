resources: [../../namespace, ../../postgres, prices.yaml, orders.yaml, checks.yaml]
configMapGenerator:
  - {name: postgres, behavior: merge, files: [SCHEMA=schema.sql]}
