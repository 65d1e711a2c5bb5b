# A gateway in front of two services. The ConfigMap has its directives for each call.
apiVersion: v1
kind: ConfigMap
metadata: {name: gateway}
data:
  PRODUCTS: proxy_set_header Accept-Encoding gzip; gunzip on;
  REVIEWS: proxy_read_timeout 1s; proxy_cache_use_stale timeout;
  # A reset stream is an invalid_header. The mirror makes nginx keep the body, so that it can send it again.
  SETTINGS: grpc_next_upstream error invalid_header non_idempotent; mirror /ready;
  # A call that began on a kept connection is refused as STREAM_CLOSED when nginx repeats it on a new one.
  SETTINGS_UPSTREAM: keepalive_requests 1;
  SUGGESTIONS: proxy_connect_timeout 500ms; error_page 502 504 = @no-suggestions;
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app: gateway}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  replicas: 2
  selector: {matchLabels: {app: gateway}}
  template:
    metadata:
      labels: {app: gateway}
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
              # nginx tries each line of an upstream once.
              for _ in 1 2 3 4 5; do tries+="server $SETTINGS_SERVICE_HOST:2379 max_fails=0; "; done
              products=http://$PRODUCTS_SERVICE_HOST:8080
              cat >nginx.conf <<END
              user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid;
              events {}
              http {
                access_log off; $temp
                proxy_http_version 1.1;
                proxy_set_header Connection close;
                proxy_cache_path $PWD/cache keys_zone=pages:1m;
                upstream settings { $tries keepalive 4; $SETTINGS_UPSTREAM }
                server {
                  listen $POD_IP:8080;
                  http2 on;
                  location /ready { return 200; }
                  location /products { proxy_pass $products; $PRODUCTS }
                  location /reviews { proxy_pass $products; proxy_cache pages; proxy_cache_valid 1s; $REVIEWS }
                  location /home { proxy_pass $products/suggestions; $SUGGESTIONS }
                  location @no-suggestions { return 200 Welcome; }
                  location /grpc.health.v1.Health/ { grpc_pass settings; $SETTINGS }
                }
              }
              END
              exec nginx -e stderr -p "$PWD" -c nginx.conf
          envFrom: [{configMapRef: {name: gateway}}]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
