{{/* The injector's pod, with the server's defaults written out, because the admission policy compares Jobs with it. */}}
{{- define "shakedown.injectorPod" -}}
# An injector that starts again removes what it left, and exits.
restartPolicy: OnFailure
automountServiceAccountToken: false
enableServiceLinks: false
# So that the injector is not pid 1, which its own kill timer could not end.
shareProcessNamespace: true
terminationGracePeriodSeconds: 15
dnsPolicy: ClusterFirst
schedulerName: default-scheduler
tolerations:
- operator: Exists
# It has no priority class, because the kubelet evicts other pods to make room for a critical one.
serviceAccountName: {{ include "shakedown.name" . }}-injector
{{- with .Values.imagePullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
securityContext:
  # Kubernetes gives added capabilities to root alone.
  runAsUser: 0
  seccompProfile: {type: RuntimeDefault}
  {{- with .Values.injector.seLinuxType | default (include "shakedown.openShift" . | empty | ternary "" "spc_t") }}
  seLinuxOptions: {type: {{ quote . }}}
  {{- end }}
containers:
- name: injector
  image: {{ include "shakedown.injectorImage" . | quote }}
  imagePullPolicy: {{ .Values.image.pullPolicy }}
  {{- with .Values.injector.command }}
  command: {{ toJson . }}
  {{- end }}
  env:
  - {name: SHAKEDOWN_NETNS_PATH, value: {{ .Values.injector.netnsPath | quote }}}
  resources: {{ toJson .Values.injector.resources }}
  terminationMessagePath: /dev/termination-log
  terminationMessagePolicy: FallbackToLogsOnError
  securityContext:
    allowPrivilegeEscalation: false
    readOnlyRootFilesystem: true
    capabilities: {drop: [ALL], add: [SYS_ADMIN, NET_ADMIN, NET_RAW]}
  volumeMounts:
  - name: netns
    mountPath: {{ .Values.injector.netnsPath | quote }}
    readOnly: true
    # Each namespace is a mount. Without this, a deleted pod's would stay mounted here.
    mountPropagation: HostToContainer
volumes:
- name: netns
  hostPath: {path: {{ .Values.injector.netnsPath | quote }}, type: Directory}
{{- end }}

{{/* The same pod for faults on processes. It sees the node's, and in return may not touch packets. */}}
{{- define "shakedown.processInjectorPod" -}}
{{- $pod := omit (include "shakedown.injectorPod" . | fromYaml) "shareProcessNamespace" }}
{{- $_ := set $pod "hostPID" true }}
{{- $container := first $pod.containers }}
{{- $_ := set $container.securityContext.capabilities "add" (list "SYS_ADMIN" "SYS_PTRACE" "KILL") }}
{{- /* A runtime's default profile lets a process signal and trace only those that have the same profile. */}}
{{- $_ := set $container.securityContext "appArmorProfile" (dict "type" "Unconfined") }}
{{- $path := .Values.injector.cgroupsPath | default "/proc" | clean }}
{{- $_ := set $container "env" (append $container.env (dict "name" "SHAKEDOWN_CGROUPS_PATH" "value" $path)) }}
{{- if ne $path "/proc" }}
{{- $_ := set $container "volumeMounts" (append $container.volumeMounts (dict "name" "cgroups" "mountPath" $path "readOnly" true)) }}
{{- $_ := set $pod "volumes" (append $pod.volumes (dict "name" "cgroups" "hostPath" (dict "path" $path "type" "Directory"))) }}
{{- end }}
{{- toYaml $pod }}
{{- end }}

{{- if include "shakedown.injector" . }}
{{- $name := printf "%s-injector" (include "shakedown.name" .) }}
{{- $templates := dict $name "shakedown.injectorPod" }}
{{- if .Values.injector.processFaults }}
{{- $_ := set $templates (printf "%s-processes" $name) "shakedown.processInjectorPod" }}
{{- end }}
{{- range $template, $pod := $templates }}
# The operator makes a Job of this for each node with a victim, and adds the node and the run.
apiVersion: v1
kind: PodTemplate
metadata:
  name: {{ $template }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" $ | nindent 4 }}
template:
  metadata:
    labels:
      app.kubernetes.io/name: shakedown
      app.kubernetes.io/instance: {{ $.Release.Name | quote }}
      app.kubernetes.io/component: injector
      # A sidecar would keep the Job from finishing.
      sidecar.istio.io/inject: "false"
    annotations: {{ merge (dict "linkerd.io/inject" "disabled") $.Values.injector.podAnnotations | toJson }}
  spec: {{- include $pod $ | nindent 4 }}
---
{{- end }}
# It has no rights and no token. It is what a pod security policy can name.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
automountServiceAccountToken: false
{{- if include "shakedown.openShift" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-scc
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:openshift:scc:privileged"}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}s
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
rules:
- {apiGroups: [""], resources: [podtemplates], resourceNames: [{{ keys $templates | sortAlpha | join ", " }}], verbs: [get]}
# To say why a pod was not admitted.
- {apiGroups: [""], resources: [events], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}s
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}s}
{{ include "shakedown.subjects" . }}
{{- end }}
