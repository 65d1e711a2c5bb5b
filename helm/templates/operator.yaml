apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "shakedown.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "shakedown.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "shakedown.selector" . | nindent 8 }}
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations: {{ include "shakedown.podAnnotations" . }}
    spec:
      serviceAccountName: {{ include "shakedown.name" . }}
      enableServiceLinks: false
      {{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      securityContext: {{- include "shakedown.restrictedPod" . | nindent 8 }}
      topologySpreadConstraints:
      {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
      - topologyKey: {{ . }}
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {{- include "shakedown.selector" $ | nindent 12 }}
      {{- end }}
      containers:
      - name: operator
        image: {{ include "shakedown.image" . | quote }}
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        {{- with .Values.command }}
        command: {{ toJson . }}
        {{- end }}
        env:
        - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
        - {name: SHAKEDOWN_POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        {{- if include "shakedown.injector" . }}
        - {name: INJECTOR_TEMPLATE, value: {{ include "shakedown.name" . }}-injector}
        {{- if .Values.injector.processFaults }}
        - {name: INJECTOR_PROCESS_TEMPLATE, value: {{ include "shakedown.name" . }}-injector-processes}
        {{- end }}
        - {name: INJECTOR_ADDRESS, value: $(POD_IP)}
        - {name: INJECTOR_PORT, value: {{ .Values.injector.port | int | quote }}}
        {{- end }}
        {{- $idleSecrets := list }}
        {{- range (.Values.idlePod).imagePullSecrets }}{{ $idleSecrets = append $idleSecrets .name }}{{ end }}
        {{- $env := dict
          "QUARKUS_HTTP_HOST" .Values.bindAddress
          "QUARKUS_LOG_LEVEL" .Values.log.level
          "QUARKUS_LOG_CONSOLE_JSON_ENABLED" (toString .Values.log.json)
          "IDLE_IMAGE" (include "shakedown.idleImage" .)
          "IDLE_SECRETS" (join "," $idleSecrets)
          "NOTIFICATIONS" (include "shakedown.notifications" .)
          "SHAKEDOWN_NAMESPACE" .Release.Namespace
          "SHAKEDOWN_RELEASE" (include "shakedown.name" .)
          "SHAKEDOWN_WATCH_NAMESPACE" (ternary .Release.Namespace "" .Values.singleNamespace)
          "SHAKEDOWN_LIMITS_MAX_PODS" (.Values.limits.maxPods | int | toString)
          "SHAKEDOWN_LIMITS_MAX_PERCENT" (.Values.limits.maxPercent | int | toString)
          "SHAKEDOWN_LIMITS_MAX_DURATION" .Values.limits.maxDuration
          "SHAKEDOWN_LIMITS_MAX_CONCURRENT_RUNS" (.Values.limits.maxConcurrentRuns | int | toString)
          "SHAKEDOWN_LIMITS_MAX_PROBE_RATE" (.Values.limits.maxProbeRate | int | toString)
          "SHAKEDOWN_LIMITS_ALLOWED_FAULTS" (join "," .Values.limits.allowedFaults)
          "SHAKEDOWN_PROMETHEUS_URL" .Values.prometheus.url
          "SHAKEDOWN_PROMETHEUS_SECRET" .Values.prometheus.secret }}
        {{- range $name, $value := $env }}
        {{- if $value }}
        - {name: {{ $name }}, value: {{ $value | quote }}}
        {{- end }}
        {{- end }}
        ports:
        - {name: http, containerPort: 8080}
        startupProbe:
          httpGet: {path: /q/health/live, port: http}
          periodSeconds: 1
          timeoutSeconds: 5
          failureThreshold: 180
        livenessProbe:
          httpGet: {path: /q/health/live, port: http}
          periodSeconds: 10
          timeoutSeconds: 5
          failureThreshold: 6
        readinessProbe:
          httpGet: {path: /q/health/ready, port: http}
          periodSeconds: 2
          timeoutSeconds: 5
        resources: {{ toJson .Values.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: tmp, emptyDir: {sizeLimit: 64Mi}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "shakedown.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  selector: {{- include "shakedown.selector" . | nindent 4 }}
  ports:
  - {name: http, port: 8080, targetPort: http}
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "shakedown.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "shakedown.selector" . | nindent 6 }}
{{- end }}
