{{- if include "shakedown.policies" . }}
{{- $deletePods := "authorizer.group('').resource('pods').namespace(request.namespace).check('delete').allowed()" }}
{{- $verb := "authorizer.group('shakedown.dev').resource('resilienceexperiments').namespace(request.namespace).check" }}
{{- $advanced := printf "on resilienceexperiments in this namespace, which the ClusterRole %s-advanced grants" (include "shakedown.name" .) }}
# Nobody gets the operator to do what they could not do themselves.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ include "shakedown.name" . }}-authors
  labels: {{- include "shakedown.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "shakedown.matchDefaults" . | nindent 4 }}
    namespaceSelector: {}
    resourceRules:
    - apiGroups: [shakedown.dev]
      apiVersions: ["*"]
      resources: [resilienceexperiments, reliabilityaudits]
      operations: [CREATE, UPDATE]
      scope: "*"
  matchConditions:
  # The experiments that the operator writes were checked on their audit.
  - {name: not-the-operator, expression: "request.userInfo.username != '{{ include "shakedown.user" . }}'"}
  # Halting and labelling need no rights to the fault.
  - name: could-start-a-run
    expression: >-
      oldObject == null || object.?spec != oldObject.?spec
      || object.metadata.?annotations[?'shakedown.dev/run'] != oldObject.metadata.?annotations[?'shakedown.dev/run']
  variables:
  # An audit needs no spec.
  - {name: spec, expression: "dyn(object).?spec.orValue({})"}
  - {name: also, expression: "variables.spec.?also.orValue([]).map(further, further.fault.map(name, name))"}
  # The schema, which is checked first, allows exactly one name in each fault.
  - name: faults
    expression: >-
      has(variables.spec.fault) ? variables.spec.fault.map(name, name) + variables.also.map(names, names[0])
      : has(variables.spec.verify) ? variables.spec.verify.?faults.orValue(['podKill']) : []
  - name: probes
    expression: "variables.spec.?probes.orValue(variables.spec.?verify.?probes.orValue([]))"
  - name: secrets
    expression: >-
      variables.probes.map(probe, probe.?http.?headers.orValue([]).filter(h, has(h.secretKeyRef)).map(h, h.secretKeyRef.name))
      .filter(names, size(names) > 0)
  validations:
  - expression: "!variables.faults.exists(name, name in ['podKill', 'nodeDrain', 'rollingRestart']) || {{ $deletePods }}"
    reason: Forbidden
    message: To kill, drain or restart pods you need the right to delete pods in this namespace.
  - expression: >-
      !('networkPolicy' in variables.faults)
      || authorizer.group('networking.k8s.io').resource('networkpolicies').namespace(request.namespace).check('create').allowed()
    reason: Forbidden
    message: For a networkPolicy fault you need the right to create networkpolicies in this namespace.
  - expression: "!('requests' in variables.faults) || {{ $verb }}('alter-requests').allowed()"
    reason: Forbidden
    message: For a requests fault you need the verb alter-requests {{ $advanced }}.
  - expression: "!variables.faults.exists(name, name in ['containerKill', 'freeze', 'cpuThrottle']) || {{ $verb }}('signal-processes').allowed()"
    reason: Forbidden
    message: To kill, freeze or throttle a container you need the verb signal-processes {{ $advanced }}.
  # Any fault that is not named above, so that a new one is never allowed by oversight.
  - expression: >-
      variables.faults.all(name, name in ['podKill', 'nodeDrain', 'rollingRestart', 'networkPolicy', 'requests',
      'containerKill', 'freeze', 'cpuThrottle'])
      || {{ $verb }}('inject-packets').allowed()
    reason: Forbidden
    message: For this fault you need the verb inject-packets {{ $advanced }}.
  - expression: "!variables.probes.exists(probe, has(probe.prometheus)) || {{ $verb }}('query-prometheus').allowed()"
    reason: Forbidden
    message: For a prometheus probe you need the verb query-prometheus {{ $advanced }}.
  - expression: >-
      !variables.probes.exists(probe, has(probe.job))
      || authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
    reason: Forbidden
    message: For a job probe you need the right to create jobs in this namespace.
  # An expression cannot afford a check for each name, so several Secrets need the right to all.
  - expression: >-
      size(variables.secrets) == 0
      || authorizer.group('').resource('secrets').namespace(request.namespace)
      .name(variables.secrets.all(names, names.all(name, name == variables.secrets[0][0])) ? variables.secrets[0][0] : '')
      .check('get').allowed()
    reason: Forbidden
    message: For a header from a Secret you need the right to get that Secret, or for several, to get secrets in this namespace.
---
{{ include "shakedown.policyBinding" (dict "root" . "name" "authors") }}
{{- end }}
