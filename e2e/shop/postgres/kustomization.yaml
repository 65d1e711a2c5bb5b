# Whoever uses this merges a SCHEMA into the ConfigMap.
resources: [postgres.yaml]
configMapGenerator:
  - {name: postgres, files: [START=start-postgres.sh]}
