{{- if include "shakedown.policies" . }}
{{- $name := include "shakedown.name" . }}
{{- $isOperator := printf "request.userInfo.username == '%s'" (include "shakedown.user" .) }}
{{- $webhook := "If a mutating webhook changed it, exempt what is labelled app.kubernetes.io/managed-by=shakedown from that webhook." }}
# RBAC cannot say "only where opted in" or "only this shape". This holds even a stolen token to both.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}-operator
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "shakedown.matchDefaults" . | nindent 4 }}
    namespaceSelector: {}
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [pods, pods/eviction], operations: [CREATE, UPDATE, DELETE], scope: "*"}
    - {apiGroups: [batch], apiVersions: ["*"], resources: [jobs], operations: [CREATE, UPDATE, DELETE], scope: "*"}
    - {apiGroups: [networking.k8s.io], apiVersions: ["*"], resources: [networkpolicies], operations: [CREATE, UPDATE, DELETE], scope: "*"}
    - {apiGroups: [shakedown.dev], apiVersions: ["*"], resources: [resilienceexperiments], operations: [CREATE, UPDATE, DELETE], scope: "*"}
  matchConditions:
  - {name: the-operator, expression: {{ quote $isOperator }}}
  variables:
  - {name: new, expression: dyn(object)}
  - {name: old, expression: dyn(oldObject)}
  - {name: kind, expression: request.kind.kind}
  - name: optedIn
    expression: >-
      request.namespace != 'kube-system'
      && namespaceObject.metadata.?labels[?'shakedown.dev/experiments'] == optional.of('allowed')
  # Whether what is changed or deleted is something that the operator made.
  - name: own
    expression: >-
      oldObject != null && variables.old.metadata.?labels.orValue({})
      .exists(key, key in ['shakedown.dev/fault', 'shakedown.dev/check', 'shakedown.dev/written-by-audit'])
  - {name: newLabels, expression: "variables.new.metadata.?labels.orValue({})"}
  - {name: oldLabels, expression: "variables.old.metadata.?labels.orValue({})"}
  # Ending a fault must work after an opt-out too. A pod that never had a node is what a drain left waiting.
  - name: cleaningUp
    expression: >-
      request.operation == 'DELETE'
      ? variables.own || (variables.kind == 'Pod' && !has(variables.old.spec.nodeName)
        && variables.old.status.?conditions.orValue([]).exists(c, c.?reason == optional.of('Unschedulable')))
      : variables.kind == 'Pod' && request.operation == 'UPDATE' && !('shakedown.dev/isolated' in variables.newLabels)
  # The policy for injectors, below, checks these.
  - name: injector
    expression: >-
      {{ ternary "true" "false" (not (empty (include "shakedown.injector" .))) }} && variables.kind == 'Job' && request.operation == 'CREATE'
      && request.namespace == '{{ .Release.Namespace }}' && request.name.startsWith('shakedown-injector-')
  validations:
  - expression: variables.optedIn || variables.cleaningUp || variables.injector
    reason: Forbidden
    message: Shakedown may act only in a namespace labelled shakedown.dev/experiments=allowed.
  - expression: variables.kind == 'Pod' || oldObject == null || variables.own
    reason: Forbidden
    message: Shakedown may change and delete only the objects that it made.
  - expression: >-
      variables.kind != 'Job' || object == null || variables.injector
      || (variables.new.spec.parallelism == 0 && !has(variables.new.spec.managedBy))
      || (request.operation == 'CREATE'
        && authorizer.group('shakedown.dev').resource('resilienceexperiments').namespace(request.namespace).check('run-checks').allowed())
    reason: Forbidden
    message: Shakedown may make only Jobs that run nothing, unless the ClusterRole {{ $name }}-job-probes is bound to it here. {{ $webhook }}
  - expression: >-
      variables.kind != 'Pod' || request.operation != 'CREATE' || (
        request.name.startsWith('shakedown-drain-')
        && variables.newLabels.all(key, key in ['app.kubernetes.io/managed-by', 'shakedown.dev/fault', 'sidecar.istio.io/inject']
          || key.startsWith('topology.kubernetes.io/'))
        && variables.new.spec.?automountServiceAccountToken == optional.of(false)
        && variables.new.spec.?serviceAccountName.orValue('default') == 'default'
        && !variables.new.spec.exists(field, field in
          ['initContainers', 'ephemeralContainers', 'volumes', 'resourceClaims', 'hostNetwork', 'hostPID', 'hostIPC'])
        && size(variables.new.spec.containers) == 1
        && variables.new.spec.containers.all(c, c.image == {{ include "shakedown.idleImage" . | toJson }}
          && c.all(field, field in
            ['name', 'image', 'imagePullPolicy', 'resources', 'securityContext', 'terminationMessagePath', 'terminationMessagePolicy'])
          && c.securityContext.allowPrivilegeEscalation == false && !has(c.securityContext.capabilities.add)))
    reason: Forbidden
    message: Shakedown may start only its idle placeholder pod. {{ $webhook }}
  - expression: >-
      variables.kind != 'Pod' || request.operation != 'UPDATE' || (
        variables.new.spec == variables.old.spec
        && ['annotations', 'finalizers', 'ownerReferences'].all(field, variables.new.metadata[?field] == variables.old.metadata[?field])
        && variables.newLabels.all(key, key == 'shakedown.dev/isolated' || variables.oldLabels[?key] == variables.newLabels[?key])
        && variables.oldLabels.all(key, key == 'shakedown.dev/isolated' || key in variables.newLabels))
    reason: Forbidden
    message: Of a pod, Shakedown may change only the label shakedown.dev/isolated. A mutating webhook that changes pods on update must leave its requests alone.
  - expression: >-
      variables.kind != 'NetworkPolicy' || object == null || (
        variables.new.spec.?podSelector.?matchLabels[?'shakedown.dev/isolated'].hasValue()
        && !has(variables.new.spec.ingress)
        && variables.new.spec.?egress.orValue([]).all(rule, has(rule.ports) && rule.ports.all(p, p.?port == optional.of(53) && !has(p.endPort))))
    reason: Forbidden
    message: Shakedown may make only NetworkPolicies that isolate its victims, and allow nothing but DNS.
  - expression: >-
      variables.kind != 'ResilienceExperiment' || object == null
      || ('shakedown.dev/written-by-audit' in variables.newLabels
        && !variables.new.spec.exists(field, field in ['schedule', 'also', 'after'])
        && !variables.new.spec.fault.exists(name, name in
          ['networkPolicy', 'packetLoss', 'requests', 'connectionExhaustion', 'bandwidth', 'mtuBlackHole']))
    reason: Forbidden
    message: Shakedown may write only the experiments that an audit can ask for.
---
{{ include "shakedown.policyBinding" (dict "root" . "name" "operator") }}
{{- if include "shakedown.injector" . }}
---
# An injector is privileged, so it must be the chart's own. The PodTemplate cannot be a parameter:
# after a reinstall, an API server finds no parameter of a built-in kind until it is restarted.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}-injectors
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "shakedown.matchDefaults" . | nindent 4 }}
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: {{ .Release.Namespace | quote }}}
    resourceRules:
    - {apiGroups: [batch], apiVersions: ["*"], resources: [jobs], operations: [CREATE], scope: "*"}
  matchConditions:
  - {name: the-operator, expression: {{ quote $isOperator }}}
  - {name: an-injector, expression: "request.name.startsWith('shakedown-injector-')"}
  variables:
  - {name: pod, expression: dyn(object).spec.template.spec}
  {{- $chart := include "shakedown.injectorPod" . | fromYaml | include "shakedown.cel" }}
  {{- if .Values.injector.processFaults }}
  {{- $chart = printf "has(variables.pod.hostPID) ? %s : %s" (include "shakedown.processInjectorPod" . | fromYaml | include "shakedown.cel") $chart }}
  {{- end }}
  - {name: chart, expression: {{ quote $chart }}}
  # What the operator fills in, and what gives the pod no power, so that a webhook may change it.
  - {name: free, expression: "['nodeName', 'serviceAccount', 'containers', 'env', 'resources', 'tolerations', 'imagePullSecrets', 'imagePullPolicy']"}
  - name: changed
    expression: >-
      {{- range list (list "variables.pod" "variables.chart") (list "variables.pod.containers[0]" "variables.chart.containers[0]") }}
      {{ first . }}.filter(field, !(field in variables.free) && {{ first . }}[?field] != {{ last . }}[?field])
      + {{ last . }}.filter(field, !(field in variables.free) && !(field in {{ first . }})) +
      {{- end }}
      (size(variables.pod.containers) == 1 ? [] : ['containers'])
      + (variables.pod.containers[0].?env.orValue([]).all(v, v.name.startsWith('SHAKEDOWN_') && !has(v.valueFrom)) ? [] : ['env'])
  validations:
  - expression: size(variables.changed) == 0
    reason: Forbidden
    messageExpression: >-
      'An injector must be made from the PodTemplate {{ $name }}-injector, but differs in ' + variables.changed.join(', ') + '. {{ $webhook }}'
---
{{ include "shakedown.policyBinding" (dict "root" . "name" "injectors") }}
{{- end }}
{{- end }}
