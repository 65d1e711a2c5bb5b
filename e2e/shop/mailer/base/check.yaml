# The mailer's invariant, for a job probe. It fails when a mail was sent more than once.
apiVersion: batch/v1
kind: CronJob
metadata: {name: no-mail-is-doubled}
spec:
  schedule: "@yearly"
  suspend: true
  jobTemplate:
    spec:
      template:
        metadata:
          annotations: {sandbox.shakedown.dev/run: "true", sandbox.shakedown.dev/network: "true"}
        spec:
          restartPolicy: Never
          containers:
            - name: check
              image: redis:8
              command: [bash, -ec]
              args:
                - |
                  counts=$(redis-cli -h "$QUEUE_SERVICE_HOST" --raw HVALS sent)
                  twice=$(grep -cvxE '1|' <<<"$counts" || true)
                  echo "$twice mails were sent twice"
                  ((twice == 0))
