#!/usr/bin/env bash
# test.sh all | check | e2e | soak | bench
# End-to-end tests get a sandbox of their own, unless SHAKEDOWN_KUBECONFIG names a cluster in
# which the operator is installed.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

given_cluster=${SHAKEDOWN_KUBECONFIG:-}

check() {
  need shellcheck
  need_test_tools
  (cd "$root" && shellcheck scripts/*.sh .ci/run && actionlint .github/workflows/*.yaml gitops/ci/audit-pull-request.yaml)
  # Two modules at a time, so that one compiles while another's tests wait.
  maven --threads 2 verify
}

# Writes each test class's seconds to target/test-times.tsv, and prints the slowest.
report_times() {
  local times=$root/target/test-times.tsv
  find "$root"/{operator,e2e} -path '*/target/*-reports/TEST-*.xml' -newer "$started" \
    -exec sed -nE 's/^<testsuite .* name="dev\.shakedown\.([^"]+)" time="([^"]+)".*/\2\t\1/p' {} + |
    sort -rn >"$times"
  echo "Took $SECONDS s. The slowest test classes, in seconds (all are in target/test-times.tsv):"
  head "$times"
}

failsafe() {
  maven -Dquick -pl e2e/tests -am "$@" test-compile failsafe:integration-test failsafe:verify
}

# In a subshell, so that its sandbox has stopped when it returns.
end_to_end() (
  need_test_tools
  if [[ -z $given_cluster ]]; then
    export SANDBOX_DIR=$root/target/test-sandbox
    export SHAKEDOWN_KUBECONFIG=$SANDBOX_DIR/kubeconfig
    trap '"$root/scripts/sandbox.sh" down' EXIT
    SANDBOX_OWNER=$$ "$root/scripts/sandbox.sh" up
    ((EUID == 0)) || echo "Skipping the tests that send packets between network namespaces: they need root."
  fi
  failsafe "$@"
)

started=$root/target/tests-started
mkdir -p "$root/target"
touch "$started"
trap report_times EXIT

case ${1:-} in
  all)
    check
    [[ $given_cluster ]] || SHAKEDOWN_SKIP_BUILD=1 SANDBOX_KUBERNETES=oldest end_to_end -Dgroups=install
    SHAKEDOWN_SKIP_BUILD=1 end_to_end -DexcludedGroups=soak,bench,install
    ;;
  check) check ;;
  e2e) end_to_end -DexcludedGroups=soak,bench ;;
  soak)
    # These tests compute more than the others, so fewer of them run at once.
    end_to_end -Dgroups=soak,install -DexcludedGroups=own-sandbox \
      -Djunit.jupiter.execution.parallel.config.fixed.{parallelism,max-pool-size}=3
    [[ $given_cluster ]] || { need_test_tools && failsafe -Dgroups=own-sandbox; }
    ;;
  bench)
    rm -f "$root/target/bench.md"
    maven -Dquick -pl operator/injector,operator/cli -am test '-Dtest=*Bench' -Dsurefire.failIfNoSpecifiedTests=false
    end_to_end -Dgroups=bench -Djunit.jupiter.execution.parallel.enabled=false
    cat "$root/target/bench.md"
    ;;
  *) die "Usage: $0 all | check | e2e | soak | bench" ;;
esac
