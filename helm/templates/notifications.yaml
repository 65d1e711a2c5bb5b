{{- if .Values.notifications }}
{{- $name := include "shakedown.name" . }}
{{- $secrets := list }}
{{- range .Values.notifications }}{{ $secrets = append $secrets .secret }}{{ end }}
# The operator keeps here the messages that wait, and what it has told. It holds no address.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-outbox
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-notifications
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
rules:
- {apiGroups: [""], resources: [configmaps], resourceNames: [{{ $name }}-outbox], verbs: [get, update]}
- {apiGroups: [""], resources: [secrets], resourceNames: {{ uniq $secrets | toJson }}, verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-notifications
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}-notifications}
{{ include "shakedown.subjects" . }}
{{- end }}
