# One member of etcd, as a real gRPC server.
apiVersion: v1
kind: Service
metadata: {name: settings}
spec:
  selector: {app: settings}
  ports: [{name: grpc, port: 2379}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: settings}
spec:
  replicas: 1
  selector: {matchLabels: {app: settings}}
  template:
    metadata:
      labels: {app: settings}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: sandbox.invalid/etcd
          command: [bash, -c]
          args:
            - |
              exec etcd --data-dir data --logger zap --log-level error --listen-peer-urls "http://$POD_IP:2380" \
                --listen-client-urls "http://$POD_IP:2379" --advertise-client-urls "http://$POD_IP:2379"
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: grpc, containerPort: 2379}]
          readinessProbe:
            httpGet: {path: /version, port: grpc}
            periodSeconds: 1
            timeoutSeconds: 5
