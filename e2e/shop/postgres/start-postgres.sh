#!/usr/bin/env bash
# Starts an empty database in the pod's folder, in place of an image's entry point.
set -euo pipefail

# PostgreSQL does not run as root. Its user has to be let through root's folders, which hold the
# sandbox and the tools. Over the network only the role shop gets in, and that can read no file.
as_user=()
mkdir -p data
if ((EUID == 0)); then
  chown 65534:65534 data
  as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups --securebits=+no_setuid_fixup
    --inh-caps=+dac_read_search --ambient-caps=+dac_read_search)
fi

if [[ ! -e data/PG_VERSION ]]; then
  "${as_user[@]}" initdb --pgdata=data --username=postgres --auth=reject --no-sync --no-locale >/dev/null
  "${as_user[@]}" postgres --single -j -F -D data -c exit_on_error=on postgres <<<"$SCHEMA" >/dev/null
  echo "host postgres shop all trust" >data/pg_hba.conf
fi
"${as_user[@]}" postgres -D data -F -h "$POD_IP" -k '' -c shared_buffers=16MB \
  -c max_connections=32 -c max_wal_senders=0 -c max_worker_processes=0 -c autovacuum_max_workers=1 \
  -c dynamic_shared_memory_type=mmap -c autovacuum=off -c jit=off &
server=$!
# On SIGTERM it would wait for every client to leave. The official image stops it with SIGINT too.
trap 'kill -INT "$server"; wait "$server"; exit' TERM
wait "$server"
