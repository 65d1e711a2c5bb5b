resources: [../../namespace, storefront.yaml]
