{{- $name := include "shakedown.name" . }}
{{- $kind := ternary "Role" "ClusterRole" .Values.singleNamespace }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
---
# What the operator does where experiments and audits are. policy-operator.yaml narrows the writes.
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  {{- if .Values.singleNamespace }}
  namespace: {{ .Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
rules:
- {apiGroups: [shakedown.dev], resources: [resilienceexperiments], verbs: [list, watch]}
- {apiGroups: [shakedown.dev], resources: [resilienceexperiments/status], verbs: [update]}
- {apiGroups: [""], resources: [pods, services], verbs: [get, list, watch]}
- {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, watch]}
- {apiGroups: [""], resources: [namespaces], verbs: [get]}
{{- if not .Values.singleNamespace }}
- {apiGroups: [""], resources: [namespaces, nodes], verbs: [list, watch]}
{{- end }}
# target.leader.lease
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}
- {apiGroups: [""], resources: [events, pods/eviction], verbs: [create]}
- {apiGroups: [""], resources: [pods], verbs: [delete]}
# networkPolicy and nodeDrain: a lease, the policy and its label on victims, and the placeholder.
- {apiGroups: [batch], resources: [jobs], verbs: [get, create, patch, delete]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, create, delete]}
- {apiGroups: [""], resources: [pods], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- if .Values.singleNamespace }}
  namespace: {{ .Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}}
{{ include "shakedown.subjects" . }}
---
# What it does in its own namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-home
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
rules:
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [{{ $name }}], verbs: [get, update, patch]}
{{- with .Values.prometheus.secret }}
- {apiGroups: [""], resources: [secrets], resourceNames: [{{ quote . }}], verbs: [get]}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-home
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}-home}
{{ include "shakedown.subjects" . }}
{{- range $role, $namespaces := dict "job-probes" .Values.jobProbeNamespaces "probes" .Values.probeNamespaces }}
{{- if or (not $.Values.singleNamespace) $namespaces }}
---
# Bound only in namespaces whose owners consent to job probes, or also to probe headers from Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}-{{ $role }}
  {{- if $.Values.singleNamespace }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "shakedown.labels" $ | nindent 4 }}
rules:
{{- if eq $role "probes" }}
- {apiGroups: [""], resources: [secrets], verbs: [get]}
{{- end }}
- {apiGroups: [batch], resources: [cronjobs], verbs: [get]}
- {apiGroups: [""], resources: [pods/log], verbs: [get]}
# Lets it start Jobs that do run, which policy-operator.yaml otherwise forbids.
- {apiGroups: [shakedown.dev], resources: [resilienceexperiments], verbs: [run-checks]}
{{- end }}
{{- range $namespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-{{ $role }}
  namespace: {{ quote . }}
  labels: {{- include "shakedown.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}-{{ $role }}}
{{ include "shakedown.subjects" $ }}
{{- end }}
{{- end }}
