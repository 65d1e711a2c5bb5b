resources: [../../namespace, queue.yaml, mailer.yaml, check.yaml]
configMapGenerator:
  - {name: mailer, files: [SCRIPT=mailer.sh]}
