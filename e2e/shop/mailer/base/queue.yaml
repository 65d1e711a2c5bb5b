apiVersion: v1
kind: Service
metadata: {name: queue}
spec:
  selector: {app: queue}
  ports: [{name: redis, port: 6379}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: queue}
spec:
  selector: {matchLabels: {app: queue}}
  template:
    metadata:
      labels: {app: queue}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: redis
          image: redis:8
          command: [redis-server, --bind, $(POD_IP), --protected-mode, "no", --save, ""]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: redis, containerPort: 6379}]
          readinessProbe:
            tcpSocket: {port: 6379}
            periodSeconds: 1
            timeoutSeconds: 3
