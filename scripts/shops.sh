#!/usr/bin/env bash
# Starts the sandbox with what the drills run against: Prometheus, and the naive and the fixed shop.
#   scripts/shops.sh [FOLDER]...    only these folders of e2e/shop
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

((EUID == 0)) || die "The drills need root in the sandbox, to give pods their own network."
cd "$root/e2e/shop"
# The market has no drill, so it starts only when it is named.
GLOBIGNORE=market/naive
folders=("$@")
(($#)) || { folders=(*/naive) && folders=("${folders[@]%/naive}"); }
for folder in "${folders[@]}"; do
  [[ -d $folder/naive ]] || die "e2e/shop/$folder has no naive and fixed shop."
done
cd "$root"

need postgres initdb psql redis-server redis-cli nginx
scripts/sandbox.sh up
scripts/sandbox.sh prometheus

kubectl=${SANDBOX_DIR:-$root/.sandbox}/bin/kubectl
# A folder at a time, since many JVMs that start at once miss their probes.
for folder in "${folders[@]}"; do
  for shop in naive fixed; do
    "$kubectl" apply -k "e2e/shop/$folder/$shop" >/dev/null
  done
  for shop in naive fixed; do
    namespace=$(sed -n 's/^namespace: //p' "e2e/shop/$folder/$shop/kustomization.yaml")
    "$kubectl" -n "$namespace" rollout status deployments,statefulsets --timeout=180s >/dev/null
  done
done
[[ ${folders[*]} == market ]] ||
  echo "Run a drill with: kubectl -n naive-shop apply -f experiments/drills/05-duplicate-messages.yaml"
