#!/usr/bin/env bash
# An audit suspects a weakness, forces it, suggests a fix, and proves the fix. Meanwhile another
# maps a second shop. Everything shown is read from the operator's status, and the script fails if the
# story does not hold.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

export SANDBOX_DIR=$root/target/demo-sandbox
declare -A shown
cd "$root" || exit

shop() { "$SANDBOX_DIR/bin/kubectl" -n shop "$@"; }
kiosk() { "$SANDBOX_DIR/bin/kubectl" -n kiosk "$@"; }
kiosk_audit() { kiosk get reliabilityaudit kiosk -o "jsonpath=$1"; }
audit() { shop get reliabilityaudit shop -o "jsonpath=$1"; }
indent() { fold -s -w 110 | sed 's/^/  /'; }

heading() {
  if [[ -t 1 ]]; then printf '\n\e[1m%s\e[0m\n' "$1"; else printf '\n%s\n' "$1"; fi
}

show_findings() {
  local findings
  findings=$(audit '{range .status.findings[*]}{.resource.name}: {.check} ({.severity} {.class}, {.basis}){"\n"}{.evidence}{"\n"}Fix: {.fix.summary}{"\n"}{end}')
  echo "${findings:-No findings.}" | indent
}

# What follows the injection waits for the verdict, because the operator dates a recovery back to when it began.
# History too, because a run that is tried again at once never shows its verdict in status.run.
# shellcheck disable=SC2016 # The variables are the template's.
moments='{{range .items}}{{$name := .spec.target.workload.name}}{{with .status}}
  {{- with $run := .run}}{{range .timeline}}{{if or $run.verdict (eq .event "Baseline" "Injected")}}
    {{- println $run.startedAt .time $run.id $name .event .message}}
  {{- end}}{{end}}{{end}}
  {{- range .history}}{{println .startedAt .finishedAt .id $name .verdict .message}}{{end}}
{{- end}}{{end}}'

# Prints each moment of each run once, one run after another.
show_progress() {
  local time run name event message
  while read -r _ time run name event message; do
    [[ -z ${shown[$run$event$message]:-} ]] || continue
    shown[$run$event$message]=1
    printf '  %s  %-8s %-13s' "${time:11:8}" "$name" "$event"
    fold -s -w 80 <<<"$message" | sed "2,\$s/^/$(printf '%34s' '')/"
  done < <(shop get resilienceexperiments -o "go-template=$moments" | sort --stable --key=1,1)
}

state() { audit "{.status.matrix[?(@.resource.name=='$1')].state}"; }

# follow WORKLOAD VERDICT [OLD VERDICT]: shows the runs until the workload has a new verdict.
follow() {
  local deadline=$((SECONDS + 150)) now
  while now=$(state "$1") && [[ $now =~ ^(|Untried|Running|Stale|${3:-})$ ]] && ((SECONDS < deadline)); do
    show_progress
    sleep 1
  done
  show_progress
  [[ $now == "$2" ]] || die "Expected $2 for $1, but it is $now. The logs are in $SANDBOX_DIR/logs."
}

# Forcing a call takes packet rules, and the sandbox can make those only as root.
can_force_calls() { ((EUID == 0)) && command -v nft >/dev/null && command -v ip >/dev/null; }

# Shows how far the kiosk's audit is, until its plan is done.
follow_plan() {
  local deadline=$((SECONDS + 300)) state='' finished message
  until [[ $state == Done ]]; do
    ((SECONDS < deadline)) || die "The audit of the kiosk did not finish. The logs are in $SANDBOX_DIR/logs."
    sleep 1
    read -r state finished message <<<"$(kiosk_audit '{.status.plan.state} {.status.plan.finished} {.status.plan.message}')"
    [[ $message == *Now:* && -z ${shown[plan$finished]:-} ]] || continue
    shown[plan$finished]=1
    indent <<<"$message"
  done
}

trap 'scripts/sandbox.sh down' EXIT
heading "Starting a Kubernetes control plane on this machine, with Shakedown in it"
scripts/sandbox.sh down
SANDBOX_OWNER=$$ scripts/sandbox.sh up
need java

heading "Deploying the shop: sturdy and fragile are the same program, and both call catalog"
shop apply -f e2e/shop/manifests >/dev/null
for deployment in catalog sturdy fragile; do
  shop rollout status "deployment/$deployment" --timeout=2m >/dev/null
done
shop get deployments | indent

if can_force_calls; then
  heading "Deploying the kiosk, five services of nginx. This audit maps it while you read on"
  need nginx
  kiosk apply -k e2e/shop/kiosk >/dev/null
  kiosk rollout status deployments --timeout=2m >/dev/null
  kiosk apply -f e2e/shop/kiosk/audit.yaml >/dev/null
  grep -v '^ *#' e2e/shop/kiosk/audit.yaml | indent
fi

heading "1. The audit reads the manifests, and has a question"
sed '/verify:/d' e2e/shop/audit.yaml | shop apply -f - >/dev/null
shop wait reliabilityaudit/shop --for=condition=Ready --timeout=1m >/dev/null
show_findings

heading "2. With spec.verify it finds out: it evicts one pod of each, under load"
shop apply -f e2e/shop/audit.yaml >/dev/null
follow fragile Failed
follow sturdy Passed

heading "3. The question is now a defect, with evidence"
show_findings

heading "4. Applying the audit's own patch; it tests the new pods by itself"
patch=$(audit "{.status.findings[?(@.resource.name=='fragile')].fix.patch}")
echo "  kubectl -n shop patch deployment fragile -p '$patch'"
shop patch deployment fragile -p "$patch" >/dev/null
follow fragile Passed Failed

heading "5. The finding is gone, and both are proven"
show_findings
audit '{range .status.matrix[*]}{.resource.name} under {.fault}: {.state}{"\n"}{end}' | indent
[[ -z $(audit '{.status.findings}') ]] || die "A finding is left."

if ! can_force_calls; then
  heading "The last part maps a shop's calls, as the README shows. That needs root, nft and ip"
  # shellcheck disable=SC2016 # The reader's shell expands it.
  echo '  sudo env "PATH=$PATH" make demo'
  exit
fi

heading "6. The kiosk's audit watches who calls whom, and makes each call slow and then fail"
follow_plan

heading "7. The map: shakedown map -n kiosk"
operator/cli/target/dist/bin/shakedown map --kubeconfig "$SANDBOX_DIR/kubeconfig" -n kiosk
[[ $(kiosk_audit '{.status.dependencies[*].need}') =~ ^((Hard|Soft) ?){4}$ ]] ||
  die "Expected four calls, each Hard or Soft. The logs are in $SANDBOX_DIR/logs."
