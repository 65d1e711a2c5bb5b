#!/usr/bin/env bash
# Reads the Redis stream "mails" in a consumer group. To send a mail is to count it in the hash "sent".
# Each batch is acknowledged once the next has been sent, as by a client that commits in the background.
set -euo pipefail
rm -f caught-up
redis() { redis-cli -h "$QUEUE_SERVICE_HOST" --raw "$@"; }

send() {
  if [[ $REMEMBER_IDS == true ]]; then
    # One atomic step looks the id up, and does the work.
    printf 'HSETNX sent %s 1\n' "$@" | redis | sed -n 's/^0$/Skipped a mail that was already sent./p'
  else
    printf 'HINCRBY sent %s 1\n' "$@" | redis >/dev/null
  fi
}

unacknowledged=()
# From 0 it gets what this consumer was given and never acknowledged, and from > what is new.
consume() {
  local ids
  mapfile -t ids < <(redis XREADGROUP GROUP mailers "$POD_NAME" STREAMS mails "$1" | grep -E '^[0-9]+-[0-9]+$')
  ((${#ids[@]})) || return 0
  send "${ids[@]}"
  ((${#unacknowledged[@]} == 0)) || redis XACK mails mailers "${unacknowledged[@]}" >/dev/null
  unacknowledged=("${ids[@]}")
}

until redis XGROUP CREATE mails mailers 0 MKSTREAM >/dev/null; do sleep 1; done
consume 0
touch caught-up
while sleep 0.5; do consume '>'; done
