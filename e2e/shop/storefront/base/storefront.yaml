# A web server that needs 4 s to load its catalogue, and answers 503 until then.
apiVersion: v1
kind: Service
metadata: {name: storefront}
spec:
  selector: {app: storefront}
  ports: [{name: http, port: 8080}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: storefront}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: storefront}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront}
spec:
  replicas: 2
  selector: {matchLabels: {app: storefront}}
  template:
    metadata:
      labels: {app: storefront}
      annotations: {sandbox.shakedown.dev/run: "true"}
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
                  location /alive { return 200; }
                  location / { if (!-f $PWD/catalogue) { return 503; } return 200 tea; }
                }
              }
              END
              (sleep 4 && touch catalogue) &
              exec nginx -e stderr -p "$PWD" -c nginx.conf
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 5
          lifecycle:
            preStop: {sleep: {seconds: 4}}
