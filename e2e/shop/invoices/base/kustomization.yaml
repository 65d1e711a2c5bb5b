resources: [../../namespace, invoices.yaml]
