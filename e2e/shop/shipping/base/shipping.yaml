# Works out what a parcel costs.
apiVersion: v1
kind: Service
metadata: {name: shipping}
spec:
  selector: {app: shipping}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shipping}
spec:
  replicas: 2
  selector: {matchLabels: {app: shipping}}
  template:
    metadata:
      labels: {app: shipping}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c]
          args:
            - |
              for kind in client_body proxy fastcgi uwsgi scgi; do temp+="${kind}_temp_path $PWD; "; done
              cat >nginx.conf <<END
              user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid;
              events {}
              http {
                access_log off; $temp
                server {
                  listen $POD_IP:8080;
                  return 200 "4.20";
                }
              }
              END
              exec nginx -e stderr -p "$PWD" -c nginx.conf
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 5
