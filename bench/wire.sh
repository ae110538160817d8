#!/usr/bin/env bash
# Bytes for each player in the simulator, against what the same match sends on real sockets.
#
# The server and the swarm are in two namespaces, and the kernel counts what crosses the cable between them.
set -euo pipefail
players=200 seconds=120
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

ETHERNET_HEADER=14

# The time, and the IP bytes that have come in to the server and gone out from it.
reading() {
    awk -v now="${EPOCHREALTIME/,/.}" -v header=$ETHERNET_HEADER \
        '/server:/ { sub(/.*:/, ""); printf "%s %.0f %.0f", now, $1 - header * $2, $9 - header * $10 }' /proc/net/dev
}

unshare --net sh -c 'echo ready; exec sleep 1d' >"$work/far.out" &
far=$!
await "$far" "$work/far.out" ready
ip link add server type veth peer name swarm netns "$far"
ip link set server addrgenmode none
ip address add 10.0.0.1/24 dev server
ip link set server up
nsenter --target "$far" --net sh -c \
    'ip link set swarm addrgenmode none && ip address add 10.0.0.2/24 dev swarm && ip link set swarm up'

echo "$players bots for $seconds s"
serve 10.0.0.1
start_swarm nsenter --target "$far" --net
first="$(reading)"
# The last reading comes just before the swarm leaves.
sleep "$((seconds - 1)).5"
last="$(reading)"
end_swarm
kill "$server"

# 4 ms is the shortest round trip that the simulator has.
"$binary" sim belt-war --players "$players" --seed 1 --latency 4ms --warmup 10s --duration "${seconds}s" \
    --out "$work/sim" >/dev/null 2>"$work/sim.log" || die "$(cat "$work/sim.log")"

rates() { jq -r '.cost | "\(.upload_bytes_per_s.mean) \(.download_bytes_per_s.mean)"' "$1"; }
echo "$first $last $(rates "$work/sim/summary.json") $(rates "$work/swarm/swarm.json") $(jq .joined "$work/swarm/swarm.json")" |
    awk '{
        printf "%-22s %10s %10s %10s %18s\n", "Bytes/s for a player", "simulated", "kernel", "swarm.json", "simulated/kernel"
        for (way = 0; way < 2; way++) {
            real = ($(5 + way) - $(2 + way)) / ($4 - $1) / $11
            printf "%-22s %10.0f %10.0f %10.0f %18.3f\n", way ? "down" : "up", $(7 + way), real, $(9 + way), $(7 + way) / real
        }
    }'
