#!/usr/bin/env bash
# Bytes for each player in the simulator, against what the same match sends on real sockets.
#
# The server and the swarm are in two namespaces, and the kernel counts what crosses the cable between them. A real
# war never goes as its simulated twin does, and how crowded it gets decides the download, so there are several.
set -euo pipefail
players=200 seconds=120
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

ETHERNET_HEADER=14
SEEDS=4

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

echo "$players bots for $seconds s, on each of $SEEDS seeds"
for seed in $(seq "$SEEDS"); do
    serve 10.0.0.1 "$seed"
    start_swarm nsenter --target "$far" --net
    first="$(reading)"
    # The last reading comes just before the swarm leaves.
    sleep "$((seconds - 1)).5"
    echo "$first $(reading)" >"$work/real-$seed"
    end_swarm
    jq .joined "$work/swarm/swarm.json" >>"$work/real-$seed"
    kill "$server"
    wait "$server" || true
done

# 4 ms is the shortest round trip that the simulator has.
simulate "$SEEDS" sim --latency 4ms --warmup 10s

for seed in $(seq "$SEEDS"); do
    jq -r '.cost | "\(.upload_bytes_per_s.mean) \(.download_bytes_per_s.mean)"' "$work/sim-$seed/summary.json" |
        cat "$work/real-$seed" - | xargs
done | awk '
    function row(name, up, real_up, down, real_down) {
        printf "%-22s %12.0f %10.0f %6.3f %14.0f %12.0f %6.3f\n", name, up, real_up, up / real_up, down, real_down, down / real_down
    }
    BEGIN { printf "%-22s %12s %10s %6s %14s %12s %6s\n", "Bytes/s for a player", "simulated up", "kernel up", "ratio", "simulated down", "kernel down", "ratio" }
    {
        real_up = ($5 - $2) / ($4 - $1) / $7
        real_down = ($6 - $3) / ($4 - $1) / $7
        row("seed " NR, $8, real_up, $9, real_down)
        a += $8; b += real_up; c += $9; d += real_down
    }
    END { row("mean", a / NR, b / NR, c / NR, d / NR) }'
