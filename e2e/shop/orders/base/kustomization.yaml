resources: [../../namespace, postgres.yaml, prices.yaml, orders.yaml, checks.yaml]
configMapGenerator:
  - {name: postgres, files: [START=start-postgres.sh, SCHEMA=schema.sql]}
