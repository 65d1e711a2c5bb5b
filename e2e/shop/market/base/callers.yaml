# Whom these call, how long they wait and how often they try is in their program, and not here.
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app: gateway}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, labels: {app: gateway}}
spec:
  replicas: 2
  selector: {matchLabels: {app: gateway}}
  template:
    metadata:
      labels: {app: gateway}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/market
          command:
            - bash
            - -c
            - market gateway "$@" >nginx.conf && exec nginx -e stderr -p "$PWD" -c nginx.conf
            - gateway
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{containerPort: 8080}]
          livenessProbe: {httpGet: {path: /alive, port: 8080}, periodSeconds: 30, timeoutSeconds: 2}
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/market
          command: [market, web]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            # Left over: web never calls it.
            - {name: DATABASE_URL, value: "postgres://postgres:5432/postgres"}
          ports: [{containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: stock}
spec:
  selector: {app: stock}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stock, labels: {app: stock}}
spec:
  replicas: 2
  selector: {matchLabels: {app: stock}}
  template:
    metadata:
      labels: {app: stock}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/market
          command: [market, stock]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
