#!/usr/bin/env bash
# Starts, updates and stops a sandbox: sandbox.sh up | deploy [HELM ARGUMENTS] | prometheus | down
#   SANDBOX_DIR            its folder (.sandbox)
#   SANDBOX_OWNER          a pid; the sandbox stops when that process ends
#   SANDBOX_OPERATOR=no    starts the cluster alone
#   SANDBOX_KUBERNETES     a version on conda-forge, such as 1.30.3, or "oldest"
#   SHAKEDOWN_SKIP_BUILD=1 uses the jars as they are
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

dir=$(realpath -m "${SANDBOX_DIR:-$root/.sandbox}")
kubernetes=${SANDBOX_KUBERNETES:-}
[[ $kubernetes != oldest ]] || kubernetes=1.30.3
[[ $kubernetes =~ ^(1\.[0-9]+(\.[0-9]+)?)?$ ]] || die "SANDBOX_KUBERNETES must be a version such as 1.30.3, or oldest."

# A pid names a process only together with its start time and the boot. A zombie has no identity.
identity() {
  local stat fields
  stat=$(cat "/proc/$1/stat" 2>/dev/null) || return 1
  read -ra fields <<<"${stat##*) }"
  [[ ${fields[0]} != Z ]] && echo "$1 ${fields[19]} $(cat /proc/sys/kernel/random/boot_id)"
}

# Succeeds, and sets pid, if the recorded process is still this sandbox.
is_running() {
  local recorded
  recorded=$(cat "$dir/pid" 2>/dev/null) || return 1
  pid=${recorded%% *}
  [[ $recorded && $(identity "$pid") == "$recorded" ]]
}

down() {
  local tenths=0
  if is_running; then
    kill -TERM "$pid"
    while is_running; do
      ((++tenths == 300)) && kill -KILL "$pid"
      sleep 0.1
    done
  fi
  rm -f "$dir"/{pid,up,deployed,kubeconfig,metrics-url}
}

# wrap NAME COMMAND...: writes bin/NAME, which runs the command with its own arguments added.
wrap() {
  local file=$dir/bin/$1
  shift
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$file.new"
  chmod +x "$file.new"
  mv "$file.new" "$file"
}

# Puts the control plane's programs where the sandbox looks first.
link_control_plane() {
  local programs=(kube-apiserver kube-controller-manager kube-scheduler) folder=$tools program
  if [[ $kubernetes ]]; then
    folder=$(package=kubernetes-server=$kubernetes install_package)
  else
    need "${programs[@]}"
  fi
  for program in "${programs[@]}"; do
    ln -s "$folder/bin/$program" "$dir/programs/$program"
  done
}

check_version() {
  local running
  running=$("$dir/programs/kube-apiserver" --version)
  [[ ${running#*v}. == "$kubernetes"[.+-]* ]] ||
    die "The sandbox already runs $running. To get $kubernetes, stop it first: make sandbox-down"
}

warn_of_missing_network_tools() {
  local missing=()
  command -v nft >/dev/null || missing+=(nftables)
  command -v ip >/dev/null || missing+=(iproute2)
  if ((${#missing[@]})); then
    echo "Packet faults will not work in this sandbox. To have them, install ${missing[*]} and start it as root." >&2
  elif ((EUID != 0)); then
    echo "Packet faults will not work in this sandbox. To have them, start it as root." >&2
  fi
}

start_cluster() {
  down
  rm -rf "${dir:?}"/{bin,builds,cache,lib,logs,netns,pods,programs,routes,state}
  mkdir -p "$dir"/{bin,lib,logs,netns,programs}
  chmod 700 "$dir"
  link_control_plane
  wrap kubectl env KUBECONFIG="$dir/kubeconfig" KUBECACHEDIR="$dir/cache" "$tools/bin/kubectl"
  wrap helm env KUBECONFIG="$dir/kubeconfig" KUBECACHEDIR="$dir/cache" "$tools/bin/helm"
  # It runs from a copy, so that a build does not disturb it. Starting a process holds up a carrier
  # thread, so it has more of those than cores: a signal or a connection must not wait for one.
  cp "$root"/e2e/sandbox/target/{sandbox.jar,lib/*.jar} "$dir/lib"
  PATH=$dir/programs:$PATH setsid java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xms128m -Xmx3g \
    --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED \
    -Djdk.virtualThreadScheduler.parallelism=16 \
    -Dvertx.disableFileCPResolving=true -cp "$dir/lib/*" dev.shakedown.sandbox.Sandbox \
    "$dir" ${SANDBOX_OWNER:+"$SANDBOX_OWNER"} </dev/null >"$dir/logs/sandbox.log" 2>&1 8>&- &
  identity $! >"$dir/pid"
  until [[ -e $dir/up ]]; do
    is_running || die "The sandbox did not start:"$'\n'"$(tail -20 "$dir/logs/sandbox.log")"
    sleep 0.1
  done
}

# Copies the project's own programs to where pods find them on PATH, in place of images.
publish_programs() {
  local copy name jar options words main start
  mkdir -p "$dir/builds"
  copy=$(mktemp -d "$dir/builds/XXXXXX")
  while read -r name jar options; do
    IFS=: read -r jar main <<<"$jar"
    [[ $name != '#'* && -e $root/$jar ]] || continue
    mkdir "$copy/$name"
    if [[ $jar == */quarkus-run.jar ]]; then
      cp -r "$(dirname "$root/$jar")"/. "$copy/$name"
    else
      cp "$root/$jar" "$copy/$name"
      [[ ! -d $(dirname "$root/$jar")/lib ]] || cp -r "$(dirname "$root/$jar")/lib" "$copy/$name"
    fi
    read -ra words <<<"$options"
    start=(-jar "$copy/$name/$(basename "$jar")")
    [[ -z $main ]] || start=(-cp "${start[1]}:$copy/$name/lib/*" "$main")
    wrap "../programs/$name" "$tools/bin/java" "${words[@]/#@/@$root/}" "${start[@]}"
  done <"$root/e2e/sandbox/programs.txt"
  build_id=$(basename "$copy")
}

operator_is_ready() {
  "$dir/bin/kubectl" -n shakedown-system rollout status deployment/shakedown --timeout="$1" >/dev/null
}

# Prints a file of e2e/sandbox with this sandbox's folder and addresses in it.
fill_in() {
  local text first
  text=$(<"$root/e2e/sandbox/$1")
  first=$("$dir/bin/kubectl" -n default get service kubernetes -o 'jsonpath={.spec.clusterIP}')
  text=${text//@SERVICES@/${first%.*.*}}
  echo "${text//@SANDBOX@/"$dir"}"
}

deploy() {
  publish_programs
  fill_in values.yaml >"$dir/values.yaml"
  [[ ${SANDBOX_OPERATOR:-} != no ]] || return 0
  "$dir/bin/helm" upgrade --install shakedown "$root/helm" -n shakedown-system --create-namespace \
    --force-conflicts -f "$dir/values.yaml" \
    --set-string "podAnnotations.sandbox\.shakedown\.dev/build=$build_id" "$@" >/dev/null
  operator_is_ready 180s ||
    die "The operator is not ready:"$'\n'"$(tail -n 30 "$dir"/logs/shakedown-system/*/*.log)"
  touch "$dir/deployed"
}

up() {
  warn_of_missing_network_tools
  if [[ $kubernetes ]] && is_running; then
    check_version
  fi
  if is_running && [[ -e $dir/up && -e $dir/deployed ]] && operator_is_ready 60s 2>/dev/null; then
    return
  fi
  need java etcd kubectl helm
  build
  if ! is_running || [[ ! -e $dir/up ]]; then
    # A start that fails or is interrupted leaves nothing running.
    trap down EXIT
    start_cluster
  fi
  deploy
  trap - EXIT
}

[[ ${1:-} == down && ! -d $dir ]] && exit
if [[ ${SANDBOX_DIR:-} && -n $(ls -A "$dir" 2>/dev/null) && ! -e $dir/sandbox.lock ]]; then
  die "$dir holds files and is not a sandbox. Name another folder in SANDBOX_DIR."
fi
mkdir -p "$dir"
exec 8>"$dir/sandbox.lock"
flock 8

case ${1:-} in
  up)
    up
    [[ ${SANDBOX_OWNER:-} ]] || echo "The sandbox is ready. Use it with: export PATH=$dir/bin:\$PATH"
    ;;
  deploy)
    is_running || die "No sandbox is running. Start one with: make sandbox"
    need java
    build
    deploy "${@:2}"
    ;;
  prometheus)
    is_running || die "No sandbox is running. Start one with: make sandbox"
    need prometheus
    fill_in prometheus.yaml | "$dir/bin/kubectl" apply -f - >/dev/null
    "$dir/bin/kubectl" -n monitoring rollout status deployment/prometheus --timeout=120s >/dev/null
    ;;
  down) down ;;
  *) die "Usage: $0 up | deploy [HELM ARGUMENTS] | prometheus | down" ;;
esac
