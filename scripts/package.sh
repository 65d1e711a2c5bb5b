#!/usr/bin/env bash
# Writes the CLI, the chart and install.yaml to dist/, or to DIST_DIR.
# IMAGE is the operator's repository, such as registry.example.com/shakedown. The tag is the
# chart's appVersion.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

out=${DIST_DIR:-$root/dist}
cli=$root/operator/cli/target/dist
# A name that cannot resolve, so that nobody pulls a stranger's image.
image=${IMAGE:-registry.invalid/shakedown}
need helm
build
rm -rf "${out:?}"/{bin,lib} "$out"/shakedown-*gz
mkdir -p "$out"
cp -a "$cli"/. "$root/LICENSE" "$out"
tar -C "$out" -czf "$out/shakedown-cli-$version.tar.gz" --owner=0 --group=0 \
  --transform "s,^,shakedown-$version/,S" bin lib LICENSE
helm package "$root/helm" --destination "$out" >/dev/null
{
  [[ ${IMAGE:-} ]] || echo "# Replace $image with your own repository, or run: make dist IMAGE=REPOSITORY"
  printf 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shakedown-system\n'
  helm template shakedown "$out/shakedown-$version.tgz" -n shakedown-system --set-string "image.repository=$image"
} >"$out/install.yaml"
# Saves the classes of an audit, so that the command starts sooner. They fit only this Java, so they
# are not in the archive for download.
(
  cd "$out"
  SHAKEDOWN_JAVA_OPTS=-XX:AOTCacheOutput=lib/shakedown.aot "$PWD/bin/shakedown" audit install.yaml
) >/dev/null 2>&1 || true
(cd "$out" && sha256sum shakedown-*gz install.yaml >SHA256SUMS)
echo "Wrote $out"
