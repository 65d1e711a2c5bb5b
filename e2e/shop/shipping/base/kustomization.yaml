resources: [../../namespace, shipping.yaml, quotes.yaml]
