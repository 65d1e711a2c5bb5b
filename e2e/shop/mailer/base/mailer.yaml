apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer}
spec:
  replicas: 2
  selector: {matchLabels: {app: mailer}}
  template:
    metadata:
      labels: {app: mailer}
      annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: app
          image: redis:8
          command: [bash, -c, eval "$SCRIPT"]
          envFrom: [{configMapRef: {name: mailer}}]
          env:
            - {name: REMEMBER_IDS, value: "true"}
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          readinessProbe:
            exec: {command: [test, -e, caught-up]}
            periodSeconds: 1
            timeoutSeconds: 5
