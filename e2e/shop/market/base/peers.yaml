# These call nothing.
apiVersion: v1
kind: Service
metadata: {name: ratings}
spec:
  selector: {app: ratings}
  ports: [{name: redis, port: 6379}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ratings, labels: {app: ratings}}
spec:
  replicas: 2
  selector: {matchLabels: {app: ratings}}
  template:
    metadata:
      labels: {app: ratings}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/redis
          command: [redis-server, --bind, $(POD_IP), --protected-mode, "no", --save, "", --hz, "1"]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{containerPort: 6379}]
          readinessProbe: {tcpSocket: {port: 6379}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: events}
spec:
  selector: {app: events}
  ports: [{name: redis, port: 6379}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: events, labels: {app: events}}
spec:
  replicas: 1
  selector: {matchLabels: {app: events}}
  template:
    metadata:
      labels: {app: events}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/redis
          command: [redis-server, --bind, $(POD_IP), --protected-mode, "no", --save, "", --hz, "1"]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{containerPort: 6379}]
          readinessProbe: {tcpSocket: {port: 6379}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: ads}
spec:
  selector: {app: ads}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ads, labels: {app: ads}}
spec:
  replicas: 1
  selector: {matchLabels: {app: ads}}
  template:
    metadata:
      labels: {app: ads}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/shop
          command: [shop, $(POD_IP), "8080"]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
