{{/* The name of what is in the release's namespace. */}}
{{- define "shakedown.name" -}}
{{- if contains "shakedown" .Release.Name }}{{ .Release.Name }}{{ else }}{{ .Release.Name | trunc 40 }}-shakedown{{ end -}}
{{- end }}

{{- define "shakedown.selector" -}}
app.kubernetes.io/name: shakedown
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: operator
{{- end }}

{{- define "shakedown.labels" -}}
app.kubernetes.io/name: shakedown
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "shakedown.image" -}}
{{ required "Set image.repository to where you pushed the image; see docs/install.md." .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{/* The security context of a pod that runs the operator's image. */}}
{{- define "shakedown.restrictedPod" -}}
runAsNonRoot: true
{{- with .Values.runAsUser }}
runAsUser: {{ int . }}
runAsGroup: {{ int . }}
{{- end }}
seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* The operator's user name, as admission policies see it. */}}
{{- define "shakedown.user" -}}
system:serviceaccount:{{ .Release.Namespace }}:{{ include "shakedown.name" . }}
{{- end }}

{{- define "shakedown.subjects" -}}
subjects:
- kind: ServiceAccount
  name: {{ include "shakedown.name" . }}
  namespace: {{ .Release.Namespace | quote }}
{{- end }}

{{/* Not empty when the admission policies are installed. */}}
{{- define "shakedown.policies" -}}
{{- if and .Values.admissionPolicies.enabled (not .Values.singleNamespace) }}true{{ end -}}
{{- end }}

{{/* Not empty when the operator may start injectors, which can reach any pod on their node. */}}
{{- define "shakedown.injector" -}}
{{- if and .Values.injector.enabled (not .Values.singleNamespace) }}true{{ end -}}
{{- end }}

{{- define "shakedown.injectorImage" -}}
{{ .Values.injector.repository | default (printf "%s-injector" .Values.image.repository) }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{/* Puts the admission policy of the given name in force. */}}
{{- define "shakedown.policyBinding" -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ include "shakedown.name" .root }}-{{ .name }}
  labels: {{- include "shakedown.labels" .root | nindent 4 }}
spec:
  policyName: {{ include "shakedown.name" .root }}-{{ .name }}
  validationActions: [Deny]
{{- end }}

{{/* A value as a CEL literal. CEL wants one type in a map or a list, hence dyn. */}}
{{- define "shakedown.cel" -}}
{{- $parts := list }}
{{- if kindIs "map" . }}
{{- range $key, $value := . }}{{ $parts = append $parts (printf "%s: %s" (toJson $key) (include "shakedown.cel" $value)) }}{{ end -}}
dyn({ {{- join ", " $parts -}} })
{{- else if kindIs "slice" . }}
{{- range . }}{{ $parts = append $parts (include "shakedown.cel" .) }}{{ end -}}
dyn([{{ join ", " $parts }}])
{{- else -}}
dyn({{ toJson . }})
{{- end }}
{{- end }}

{{/* An admission policy writes out what the server would default, or Argo CD reports it OutOfSync for ever. */}}
{{- define "shakedown.matchDefaults" -}}
matchPolicy: Equivalent
objectSelector: {}
{{- end }}

{{- define "shakedown.idleImage" -}}
{{ (.Values.idlePod).image | default "registry.k8s.io/pause:3.10" }}
{{- end }}

{{/* Not empty on OpenShift. */}}
{{- define "shakedown.openShift" -}}
{{- if or .Values.injector.openShift (.Capabilities.APIVersions.Has "security.openshift.io/v1") }}true{{ end -}}
{{- end }}

{{/* The operator's pod annotations. Injectors have no sidecar, so their port must bypass the operator's. */}}
{{- define "shakedown.podAnnotations" -}}
{{- $all := deepCopy (.Values.podAnnotations | default dict) }}
{{- if and (include "shakedown.injector" .) .Values.injector.bypassMesh }}
{{- range list "traffic.sidecar.istio.io/excludeInboundPorts" "config.linkerd.io/skip-inbound-ports" }}
{{- $ports := append (get $all . | nospace | splitList ",") ($.Values.injector.port | int | toString) }}
{{- $_ := set $all . ($ports | compact | uniq | join ",") }}
{{- end }}
{{- end }}
{{- toJson $all }}
{{- end }}

{{/* The destinations as JSON, or nothing. Helm reads an unquoted key `on` as `true`. */}}
{{- define "shakedown.notifications" -}}
{{- $all := dict }}
{{- range .Values.notifications }}
{{- if hasKey $all .name }}{{ fail (printf "notifications has two entries named %s." .name) }}{{ end }}
{{- $_ := set $all .name (set (pick . "name" "format" "secret") "on" (get . "on" | default (get . "true") | default list)) }}
{{- end }}
{{- $sorted := list }}
{{- range $all }}{{ $sorted = append $sorted . }}{{ end }}
{{- with $sorted }}{{ toJson . }}{{ end -}}
{{- end }}
