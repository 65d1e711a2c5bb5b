# Serves a list of 270 kB, which compresses to 10 kB, reviews of 3 kB, and one line of suggestions.
apiVersion: v1
kind: Service
metadata: {name: products}
spec:
  selector: {app: products}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: products}
spec:
  replicas: 2
  selector: {matchLabels: {app: products}}
  template:
    metadata:
      labels: {app: products}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c]
          args:
            - |
              seq -f '{"id": %g, "name": "Tea", "description": "Loose leaves, in a tin."}' 3900 >products
              gzip --keep products
              seq -f 'Review %g: a good tea, and soon delivered.' 70 >reviews
              for kind in client_body proxy fastcgi uwsgi scgi; do temp+="${kind}_temp_path $PWD; "; done
              cat >nginx.conf <<END
              user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid;
              events {}
              http {
                access_log off; $temp
                server {
                  listen $POD_IP:8080;
                  root $PWD;
                  gzip_static on;
                  location /ready { return 200; }
                  location /suggestions { return 200 "Welcome. Try our tea."; }
                }
              }
              END
              exec nginx -e stderr -p "$PWD" -c nginx.conf
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
