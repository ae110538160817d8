#!/usr/bin/env bash
# A swarm of bots on one server over the loopback: how many are dropped, the server's memory, and its tick time.
set -euo pipefail
players=500 seconds=120
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

echo "$players bots for $seconds s, on $(nproc) cores"
serve 127.0.0.1 1
echo "Server memory with nobody there: $(($(rss_kib) / 1024)) MiB"
start_swarm env

# The last reading comes just before the swarm leaves.
"$binary" admin --data "$work/data" status --json >"$work/first.json"
began="$EPOCHREALTIME" started=$SECONDS first_cpu="$(cpu_ticks)"
for step in {0..8}; do
    wait_s=$((started + (seconds - 1) * step / 8 - SECONDS))
    ((wait_s <= 0)) || sleep "$wait_s"
    rss_kib | awk -v at=$((SECONDS - started)) '{ printf "Server memory at %3d s: %.1f MiB\n", at, $1 / 1024 }'
done
"$binary" admin --data "$work/data" status --json >"$work/status.json"
elapsed="$(awk -v s="$began" -v now="$EPOCHREALTIME" 'BEGIN { print now - s }')"
cpu=$((100 * ($(cpu_ticks) - first_cpu) / $(getconf CLK_TCK) / (SECONDS > started ? SECONDS - started : 1)))

end_swarm
echo "Server CPU: $cpu% of one core"
jq -rs --argjson s "$elapsed" '"Ticks a second: \((.[1].ticks - .[0].ticks) / $s * 100 | round / 100); " +
    "\(.[1].late_ticks - .[0].late_ticks) of \(.[1].ticks - .[0].ticks) ran late"' "$work/first.json" "$work/status.json"
jq -r '.tick_ms | "Tick time since the server started: p50 \(.p50) ms, p99 \(.p99) ms, max \(.max) ms"' "$work/status.json"
jq -r '"Round trip: mean \(.rtt_ms.mean * 10 | round / 10) ms, p99 \(.rtt_ms.p99 * 10 | round / 10) ms",
    (.cost | "Bytes a second for each player: \(.upload_bytes_per_s.mean | round) up, \(.download_bytes_per_s.mean | round) down")' \
    "$work/swarm/swarm.json"
