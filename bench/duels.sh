#!/usr/bin/env bash
# A swarm of bots that duel in pairs on one server, over the loopback: how many duels run at once, and whether the server
# keeps its tick rate. It fails unless every pair is in a duel at every reading, at 59.5 ticks a second or more.
set -euo pipefail
players=200 seconds=120
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"
((players >= 2 && seconds >= 5)) || { echo "it takes at least 2 players and 5 seconds" >&2 && exit 2; }

reading() {
    local status
    status="$("$binary" admin --data "$work/data" status --json)"
    jq -c --argjson at "$(date +%s.%N)" --argjson rss "$(rss_kib)" --argjson cpu "$(cpu_ticks)" \
        '{$at, $rss, $cpu, ticks, late_ticks, tick_ms, duels: .rooms.duels, kills: ([.players[].kills] | add)}' <<<"$status"
}

echo "$players bots in $((players / 2)) duels for $seconds s, on $(nproc) cores"
serve 127.0.0.1 1 --mode cavern
echo "Server memory with nobody there: $(($(rss_kib) / 1024)) MiB"
start_swarm env

# The last reading comes just before the swarm leaves.
started=$SECONDS
for step in {0..8}; do
    wait_s=$((started + (seconds - 2) * step / 8 - SECONDS))
    ((wait_s <= 0)) || sleep "$wait_s"
    reading
done >"$work/readings.json"
end_swarm

jq -s --argjson hz "$(getconf CLK_TCK)" '(last.at - first.at) as $span | (last.ticks - first.ticks) as $ticks | {
    $span, $ticks, rate: ($ticks / $span), late: (last.late_ticks - first.late_ticks), tick_ms: last.tick_ms,
    duels: map(.duels), kills: (last.kills - first.kills), cpu: ((last.cpu - first.cpu) / $hz / $span), rss: map(.rss)
}' "$work/readings.json" >"$work/result.json"
jq -r 'def tenths: . * 10 | round / 10;
    "Duels at once, over \(.duels | length) readings: \(.duels | min) to \(.duels | max), with \(.kills) kills",
    "Ticks a second: \(.rate | tenths); \(.late) of \(.ticks) were late",
    (.tick_ms | "Tick time since the server started: p50 \(.p50) ms, p99 \(.p99) ms, max \(.max) ms"),
    "Server CPU: \(.cpu * 100 | round)% of one core",
    "Server memory: \(.rss[0] / 1024 | tenths) MiB at first, \(.rss[-1] / 1024 | tenths) MiB after \(.span | round) s"' \
    "$work/result.json"
jq -r '"Round trip: mean \(.rtt_ms.mean * 10 | round / 10) ms, p99 \(.rtt_ms.p99 * 10 | round / 10) ms",
    (.cost | "Bytes a second for each player: \(.upload_bytes_per_s.mean | round) up, \(.download_bytes_per_s.mean | round) down")' \
    "$work/swarm/swarm.json"
jq -e --argjson pairs $((players / 2)) '(.duels | min) >= $pairs and .rate >= 59.5' "$work/result.json" >/dev/null ||
    die "the server did not hold $((players / 2)) duels at its full tick rate"
