# An Alertmanager route for alerts.yaml. Copy the entry under `routes` and the two shakedown receivers into your own.
route:
  receiver: default
  routes:
    - matchers: ['alertname =~ "Shakedown.+"']
      receiver: shakedown-chat
      group_by: [alertname, namespace]
      # A weakness stays until someone mends it, so a daily reminder is enough.
      repeat_interval: 24h
      routes:
        # A fault that does not end is the one thing to wake someone for.
        - matchers: ['severity = "critical"']
          receiver: shakedown-on-call
          group_wait: 0s
          repeat_interval: 1h

receivers:
  - name: default
  - name: shakedown-chat
    slack_configs:
      - &message
        api_url_file: /etc/alertmanager/secrets/shakedown/chat
        send_resolved: true
        title: '{{ .CommonLabels.alertname }} is {{ .Status }}'
        text: |-
          {{ range .Alerts }}{{ .Annotations.summary }}
          {{ end }}{{ .CommonAnnotations.runbook_url }}
  - name: shakedown-on-call
    slack_configs:
      - <<: *message
        api_url_file: /etc/alertmanager/secrets/shakedown/on-call
