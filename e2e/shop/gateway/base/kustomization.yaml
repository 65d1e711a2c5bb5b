resources: [../../namespace, gateway.yaml, products.yaml, settings.yaml]
