{{- if not .Values.singleNamespace }}
{{- $name := include "shakedown.name" . }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-view
  labels:
    {{- include "shakedown.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- {apiGroups: [shakedown.dev], resources: [resilienceexperiments, reliabilityaudits], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-edit
  labels:
    {{- include "shakedown.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [shakedown.dev]
  resources: [resilienceexperiments, reliabilityaudits]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
# What an editor could not do by other means. Bind it on purpose.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-advanced
  labels: {{- include "shakedown.labels" . | nindent 4 }}
rules:
- {apiGroups: [shakedown.dev], resources: [resilienceexperiments], verbs: [inject-packets, alter-requests, signal-processes, query-prometheus]}
{{- if include "shakedown.policies" . }}
---
# For whoever is on call. The policy below keeps its patches to the halt annotation.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-halt
  labels: {{- include "shakedown.labels" . | nindent 4 }}
rules:
- {apiGroups: [shakedown.dev], resources: [resilienceexperiments], verbs: [get, list, watch, patch, halt]}
- {apiGroups: [""], resources: [namespaces], verbs: [get, patch, halt]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}-halt
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "shakedown.matchDefaults" . | nindent 4 }}
    namespaceSelector: {}
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [UPDATE], scope: "*"}
    - {apiGroups: [shakedown.dev], apiVersions: ["*"], resources: [resilienceexperiments], operations: [UPDATE], scope: "*"}
  matchConditions:
  - name: may-halt-and-no-more
    expression: >-
      authorizer.requestResource.check('halt').allowed() && !authorizer.requestResource.check('update').allowed()
  variables:
  - {name: new, expression: "object.metadata.?annotations.orValue({})"}
  - {name: old, expression: "oldObject.metadata.?annotations.orValue({})"}
  validations:
  - expression: >-
      object.?spec == oldObject.?spec
      && object.metadata.?labels == oldObject.metadata.?labels
      && object.metadata.?finalizers == oldObject.metadata.?finalizers
      && object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences
      && variables.new.all(key, key == 'shakedown.dev/halt' || variables.old[?key] == variables.new[?key])
      && variables.old.all(key, key == 'shakedown.dev/halt' || key in variables.new)
    reason: Forbidden
    message: The halt role may only set or remove the annotation shakedown.dev/halt.
---
{{ include "shakedown.policyBinding" (dict "root" . "name" "halt") }}
{{- end }}
{{- end }}
