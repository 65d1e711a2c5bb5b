# Asks shipping for a price, and quotes a flat rate when that fails.
apiVersion: v1
kind: Service
metadata: {name: quotes}
spec:
  selector: {app: quotes}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: quotes}
spec:
  replicas: 1
  selector: {matchLabels: {app: quotes}}
  template:
    metadata:
      labels: {app: quotes}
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
                  location /ready { return 200; }
                  location @flat-rate { return 200 "5.00"; }
                  location / {
                    proxy_pass http://$SHIPPING_SERVICE_HOST:8080;
                    proxy_connect_timeout 500ms;
                    proxy_read_timeout $READ_TIMEOUT;
                    error_page 502 504 = @flat-rate;
                  }
                }
              }
              END
              exec nginx -e stderr -p "$PWD" -c nginx.conf
          env:
            - {name: READ_TIMEOUT, value: 500ms}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 5
