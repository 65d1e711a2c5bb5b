# Three members of etcd. Clients find them through the headless Service.
apiVersion: v1
kind: Service
metadata: {name: registry}
spec:
  clusterIP: None
  selector: {app: registry}
  ports: [{name: client, port: 2379}]
---
# The sandbox has no DNS name for a pod, so members find each other through a Service each.
apiVersion: v1
kind: Service
metadata: {name: registry-0}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: registry-0}
  ports: [{name: peer, port: 2380}]
---
apiVersion: v1
kind: Service
metadata: {name: registry-1}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: registry-1}
  ports: [{name: peer, port: 2380}]
---
apiVersion: v1
kind: Service
metadata: {name: registry-2}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: registry-2}
  ports: [{name: peer, port: 2380}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: registry}
spec:
  replicas: 3
  serviceName: registry
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: registry}}
  template:
    metadata:
      labels: {app: registry}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: etcd
          image: sandbox.invalid/etcd
          command: [bash, -c]
          args:
            - |
              peers=("$REGISTRY_0_SERVICE_HOST" "$REGISTRY_1_SERVICE_HOST" "$REGISTRY_2_SERVICE_HOST")
              for i in 0 1 2; do members+=",registry-$i=http://${peers[i]}:2380"; done
              exec etcd --name "$POD_NAME" --data-dir data --logger zap --log-level warn \
                --listen-client-urls "http://$POD_IP:2379" --advertise-client-urls "http://$POD_IP:2379" \
                --listen-peer-urls "http://$POD_IP:2380" \
                --initial-advertise-peer-urls "http://${peers[${POD_NAME##*-}]}:2380" \
                --initial-cluster "${members#,}" --election-timeout "$ELECTION_MILLIS"
          env:
            - {name: ELECTION_MILLIS, value: "1000"}
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: client, containerPort: 2379}, {name: peer, containerPort: 2380}]
          startupProbe:
            httpGet: {path: /health, port: client}
            periodSeconds: 1
            timeoutSeconds: 3
            failureThreshold: 120
          # Not /health, which needs a leader: an election would turn every member unready.
          readinessProbe:
            httpGet: {path: /version, port: client}
            periodSeconds: 1
            timeoutSeconds: 3
