apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c, 'eval "$START"']
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: START, valueFrom: {configMapKeyRef: {name: nginx, key: START}}}
            - {name: ROUTES, valueFrom: {configMapKeyRef: {name: nginx, key: web.conf}}}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: orders}
spec:
  selector: {app: orders}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, labels: {app: orders}}
spec:
  replicas: 2
  selector: {matchLabels: {app: orders}}
  template:
    metadata:
      labels: {app: orders}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c, 'eval "$START"']
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: START, valueFrom: {configMapKeyRef: {name: nginx, key: START}}}
            - {name: ROUTES, valueFrom: {configMapKeyRef: {name: nginx, key: orders.conf}}}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: ads}
spec:
  selector: {app: ads}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ads, labels: {app: ads}}
spec:
  replicas: 2
  selector: {matchLabels: {app: ads}}
  template:
    metadata:
      labels: {app: ads}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c, 'eval "$START"']
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: START, valueFrom: {configMapKeyRef: {name: nginx, key: START}}}
            - {name: ROUTES, valueFrom: {configMapKeyRef: {name: nginx, key: leaf.conf}}}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: loyalty}
spec:
  selector: {app: loyalty}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: loyalty, labels: {app: loyalty}}
spec:
  replicas: 2
  selector: {matchLabels: {app: loyalty}}
  template:
    metadata:
      labels: {app: loyalty}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c, 'eval "$START"']
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: START, valueFrom: {configMapKeyRef: {name: nginx, key: START}}}
            - {name: ROUTES, valueFrom: {configMapKeyRef: {name: nginx, key: leaf.conf}}}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
---
apiVersion: v1
kind: Service
metadata: {name: stock}
spec:
  selector: {app: stock}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stock, labels: {app: stock}}
spec:
  replicas: 2
  selector: {matchLabels: {app: stock}}
  template:
    metadata:
      labels: {app: stock}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: nginx:1.29
          command: [bash, -c, 'eval "$START"']
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: START, valueFrom: {configMapKeyRef: {name: nginx, key: START}}}
            - {name: ROUTES, valueFrom: {configMapKeyRef: {name: nginx, key: leaf.conf}}}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2, timeoutSeconds: 3}
