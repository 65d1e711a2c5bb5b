resources: [../../namespace, thumbnails.yaml]
configMapGenerator:
  - {name: thumbnails, files: [SCRIPT=thumbnails.pl]}
