# A server that locks its data folder, which outlasts a container and goes with the pod.
apiVersion: v1
kind: Service
metadata: {name: invoices}
spec:
  selector: {app: invoices}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: invoices}
spec:
  replicas: 2
  selector: {matchLabels: {app: invoices}}
  template:
    metadata:
      labels: {app: invoices}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c]
          args:
            - |
              cd "${TMPDIR:-/tmp}"
              if [[ $LOCK == flock ]]; then
                exec 9>lock && flock 9
              else
                until mkdir lock 2>/dev/null; do echo "Waiting for the lock."; sleep 1; done
                trap 'rmdir lock' EXIT
              fi
              for kind in client_body proxy fastcgi uwsgi scgi; do temp+="${kind}_temp_path $PWD; "; done
              cat >nginx.conf <<END
              user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid;
              events {}
              http {
                access_log off; $temp
                server {
                  listen $POD_IP:8080;
                  return 200 invoice;
                }
              }
              END
              nginx -e stderr -p "$PWD" -c nginx.conf &
              trap 'kill %1' TERM
              wait
          env:
            - {name: LOCK, value: flock}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts: [{name: data, mountPath: /tmp}]
      volumes: [{name: data, emptyDir: {}}]
