# shellcheck shell=bash
# What every script shares: the checkout's root, and `need`, which puts tools on PATH.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$(realpath -m "${SHAKEDOWN_TOOLS:-$root/.tools}")
# shellcheck disable=SC2034 # For the scripts that name what they build.
version=$(sed -n 's/^appVersion: //p' "$root/helm/Chart.yaml")
export JAVA_HOME=${JAVA_HOME:-}

die() {
  echo "$*" >&2
  exit 1
}

# Sets, for one tool: where it comes from (a pinned conda-forge package), and a pattern that a fit version matches.
describe() {
  local kubernetes='v1\.(3[4-9]|[4-9][0-9])\.'
  ask=(--version)
  case $1 in
    java) package=openjdk=25.0.2 fit='^javac 25[. ]' ;;
    mvn) package=maven=3.9.16 fit='Apache Maven 3\.9\.([6-9]|[1-9][0-9])' ;;
    etcd) package=etcd=3.4.16 fit='etcd Version: 3\.(4\.[1-9][0-9]|[5-9]\.)' ;;
    etcdctl) package=etcd=3.4.16 fit='etcdctl version: 3\.([4-9])\.' ask=(version) ;;
    kube-*) package=kubernetes-server=1.34.3 fit=$kubernetes ;;
    kubectl) package=kubernetes-client=1.34.3 fit=$kubernetes ask=(version --client) ;;
    helm) package=kubernetes-helm=4.2.0 fit='^v4\.' ask=(version --short) ;;
    nginx) package=nginx=1.31.1 fit='nginx/1\.' ask=(-v) ;;
    redis-cli) package=redis-server=8.8.0 fit='redis-cli ([6-9]|[1-9][0-9])\.' ;;
    redis-server) package=redis-server=8.8.0 fit='v=([6-9]|[1-9][0-9])\.' ;;
    postgres | initdb | psql) package=postgresql=18.6 fit='PostgreSQL\) (1[5-9]|[2-9][0-9])\.' ;;
    prometheus | promtool) package=debian fit='version (2\.[3-9][0-9]|3\.)' ;;
    prometheus-alertmanager) package=debian fit='version 0\.(2[5-9]|[3-9][0-9])\.' ;;
    victoria-metrics) package=debian fit='1\.(79|[89][0-9]|[1-9][0-9][0-9])\.' ;;
    lua) package=lua=5.5.0 fit='Lua 5\.' ask=(-v) ;;
    shellcheck) package=shellcheck=0.11.0 fit='version: 0\.(9|1[0-9])\.' ;;
    actionlint) package=actionlint=1.7.12 fit='^v?1\.([7-9]|[1-9][0-9])\.' ;;
    *) die "scripts/lib.sh does not know the tool $1." ;;
  esac
}

# Prints the first of the given programs that is fit.
first_fit() {
  local program
  for program in "$@"; do
    # A sandbox's wrappers come and go, and Google's kubectl dispatcher calls a cluster to pick a version.
    [[ -x $program && $program != */.sandbox/* ]] || continue
    [[ $program == */kubectl ]] && grep -qs kubectl-dispatcher "$program" && continue
    if [[ $("$program" "${ask[@]}" 2>&1 || true) =~ $fit ]]; then
      echo "$program"
      return
    fi
  done
}

# Installs the described package, and prints its folder.
install_package() {
  local prefix=$tools/${package/=/-} conda options=()
  if [[ ! -e $prefix/.complete ]]; then
    conda=$(command -v micromamba mamba conda | head -1 || true)
    [[ $conda ]] || die "Put ${package/=/ } on PATH, or install micromamba, mamba or conda, which can fetch it."
    [[ $package == maven=* ]] && options=(--no-deps)
    echo "Fetching ${package/=/ } from conda-forge" >&2
    rm -rf "$prefix"
    "$conda" create -q -y -p "$prefix" -c conda-forge --override-channels "${options[@]}" "$package" >&2 ||
      die "Could not fetch ${package/=/ }."
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# conda-forge has no promtool, Alertmanager or VictoriaMetrics, so they are unpacked from the distribution's packages.
# That needs no root, and starts no service. Prints the folder.
unpack_debian() {
  local name=${1/promtool/prometheus} deb
  local prefix=$tools/$name-debian
  local apt=(apt-get -qq -o "Dir::State::Lists=$prefix/lists" -o "Dir::Cache=$prefix/cache" -o APT::Sandbox::User=root)
  if [[ ! -x $prefix/usr/bin/$1 ]]; then
    command -v apt-get >/dev/null || die "Put $1 on PATH."
    echo "Fetching $name with apt-get download" >&2
    mkdir -p "$prefix"/{lists/partial,cache}
    cd "$prefix" || exit
    { "${apt[@]}" update || true; } >&2
    "${apt[@]}" download "$name" >&2 || die "Could not fetch $name. Put $1 on PATH."
    # Newer distributions package promtool apart.
    [[ $name != prometheus ]] || "${apt[@]}" download promtool >/dev/null 2>&1 || true
    for deb in *.deb; do dpkg -x "$deb" .; done
    rm -rf lists cache ./*.deb
    [[ $name != prometheus-alertmanager ]] || relocate_alertmanager "$prefix"
  fi
  echo "$prefix/usr"
}

# Debian's build reads its templates from a fixed path. This makes that path relative, at the same length, and adds a
# wrapper that starts in the folder.
relocate_alertmanager() {
  LC_ALL=C sed -i 's|/usr/share/prometheus/alertmanager|usr//share/prometheus/alertmanager|g' "$1/usr/bin/prometheus-alertmanager"
  mkdir -p "$1/usr/sbin"
  printf '#!/bin/bash\ncd %q && exec usr/bin/prometheus-alertmanager "$@"\n' "$1" >"$1/usr/sbin/prometheus-alertmanager"
  chmod +x "$1/usr/sbin/prometheus-alertmanager"
}

link_jdk() {
  local javac
  javac=$(first_fit "$JAVA_HOME/bin/javac" "$(command -v javac || true)" /usr/lib/jvm/*/bin/javac)
  [[ $javac ]] || javac=$(install_package)/lib/jvm/bin/javac
  ln -sfn "$(dirname "$(dirname "$(readlink -f "$javac")")")" "$tools/jdk"
  ln -sfn "$tools/jdk/bin/java" "$tools/bin/java"
}

link_tool() {
  local package fit ask program prefix
  describe "$1"
  if [[ $1 == java ]]; then
    link_jdk
    return
  fi
  program=$(first_fit "$(command -v "$1" || true)")
  if [[ -z $program ]]; then
    if [[ $package == debian ]]; then prefix=$(unpack_debian "$1"); else prefix=$(install_package); fi
    # nginx's bin holds only a wrapper, which a link would break.
    program=$prefix/sbin/$1
    [[ -x $program ]] || program=$prefix/bin/$1
  fi
  ln -sfn "$program" "$tools/bin/$1"
}

# need TOOL...: takes each from PATH if it is there and fit, and from conda-forge otherwise.
need() {
  local tool
  mkdir -p "$tools/bin"
  for tool in "$@"; do
    if [[ ! -x $tools/bin/$tool ]]; then
      (
        flock 9
        [[ -x $tools/bin/$tool ]] || link_tool "$tool"
      ) 9>"$tools/lock"
    fi
    [[ $tool == java ]] && JAVA_HOME=$tools/jdk
  done
  [[ $PATH == "$tools/bin:"* ]] || export PATH=$tools/bin:$PATH
}

need_test_tools() {
  need java kubectl helm nginx etcdctl redis-server redis-cli postgres initdb psql prometheus promtool prometheus-alertmanager victoria-metrics lua actionlint
}

maven() {
  need java mvn
  # Builds are short, so the quick compiler alone finishes sooner.
  (cd "$root" && MAVEN_OPTS=${MAVEN_OPTS:--XX:TieredStopAtLevel=1 -XX:+UseSerialGC} mvn -B -ntp "$@")
}

# Builds every jar without checks or tests, unless no source has changed since the last time.
build() {
  local stamp=$root/target/built
  [[ ${SHAKEDOWN_SKIP_BUILD:-} ]] && return
  if [[ -e $stamp && -z $(find "$root"/{pom.xml,operator,e2e} -name target -prune -o -type f -newer "$stamp" -print -quit) ]]; then
    return
  fi
  echo "Building"
  mkdir -p "$root/target"
  touch "$stamp.next"
  maven -q -Dquick -Dmaven.test.skip -pl '!e2e/tests' package
  mv "$stamp.next" "$stamp"
}

[[ $(uname) == Linux ]] || die "These scripts and the sandbox need Linux."
