# A server of pictures, with a cheap health check and a thorough one.
apiVersion: v1
kind: Service
metadata: {name: thumbnails}
spec:
  selector: {app: thumbnails}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnails}
spec:
  replicas: 2
  selector: {matchLabels: {app: thumbnails}}
  template:
    metadata:
      labels: {app: thumbnails}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: perl:5.42-slim
          command: [perl, -e, 'eval $ENV{SCRIPT}; die $@']
          envFrom: [{configMapRef: {name: thumbnails}}]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /alive, port: 8081}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 3
