#!/usr/bin/env bash
# A match of peer processes on real sockets: its bytes against the simulator's, and what a crash loses.
#
# Each process is one peer whose ship a bot flies, and the kernel counts the IP bytes that they all send. A real war
# never goes as its simulated twin does, so there are several. After each, the founder and the coordinator of a captured
# point are killed at once, and the survivors' logs say what they took over.
set -euo pipefail
players=32 seconds=120 operand="[NETWORK] "
if [[ "${1:-}" =~ ^[a-z]+$ && ! -f "$1" ]]; then
    export BELTFIRE_BENCH_NET="$1"
    shift
fi
net="${BELTFIRE_BENCH_NET:-psense}"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

SEEDS="${SEEDS:-4}"
WARMUP_S=10
# How long a first capture may take, and how long the survivors get to take over.
CAPTURE_S=180
TAKEOVER_S=30

# The time, and the IP bytes that have been sent.
reading() {
    awk -v now="${EPOCHREALTIME/,/.}" '$1 == "IpExt:" {
        for (i = 2; i <= NF; i++) if ($i == "OutOctets") column = i; else if (i == column) print now, $i }' /proc/net/netstat
}

# Starts the peer with the number $1 and any further flags.
start() {
    "$binary" peer --net "$net" --listen 127.0.0.1:0 --data "$work/data/$1" --set bot_skill=normal "${@:2}" \
        >"$work/$1.out" 2>"$work/$1.log" &
    peers[$1]=$!
}

# Peer 0 founds the match. A hub has no ship, as in the simulator.
gather() {
    local peer address ship=(--fly) last=$((players - 1))
    rm -rf "$work"/{data,*.log,*.out}
    peers=()
    [[ "$net" != relay ]] || ship=() last=$players
    start 0 --seed "$1" --set "players=$players" "${ship[@]}"
    await "${peers[0]}" "$work/0.out" "listening on"
    address="$(sed -n 's/^listening on //p' "$work/0.out")"
    for peer in $(seq "$last"); do start "$peer" --bootstrap "$address" --fly; done
    for peer in "${!peers[@]}"; do await "${peers[peer]}" "$work/$peer.log" ".* in the match"; done
}

# What the logs say of the points, in order of time: TIME PEER WHAT POINT OWNER.
history() {
    (cd "$work" && grep -H 'point=' [0-9]*.log || true) |
        sed -nE 's/^([0-9]+)\.log:([^ ]+) +INFO (captured|coordinates|handed)[a-z ]*: point=([A-Z0-9]+)( owner=([^ ]+))?.*/\2 \1 \3 \4 \6/p' |
        sort
}

# POINT PEER OWNER for each captured point that is coordinated now.
captured() {
    history | awk '$3 == "handed" { if (by[$4] == $2) delete by[$4]; next } { by[$4] = $2; owner[$4] = $5 }
        END { for (point in by) if (owner[point] != "none") print point, by[point], owner[point] }' | sort -k2,2nr
}

# Follows each point through the logs. A capture is lost if, after the crash at the time $1, a peer starts to coordinate
# the point with another owner than was last logged, or if nobody takes it over from the peers $2 and $3.
verdict() {
    history | awk -v crash="$1" -v a="$2" -v b="$3" '
        $3 == "handed" { delete runs[$2, $4]; next }
        $1 > crash && !runs[$2, $4] && owner[$4] != "" && owner[$4] != "none" {
            printf "  point %s of %s: peer %s took over from peer %s, with the owner %s\n", $4, owner[$4], $2, by[$4], $5
            lost += $5 != owner[$4]
        }
        { runs[$2, $4] = 1; by[$4] = $2; owner[$4] = $5 }
        END {
            for (point in by) if (owner[point] != "none") {
                held++
                if (by[point] == a || by[point] == b) { print "  point " point " of " owner[point] ": not taken over"; lost++ }
            }
            printf "  points that are held now: %d; captures lost: %d\n", held, lost
            exit lost > 0
        }'
}

crash() {
    local victim when deadline=$((SECONDS + CAPTURE_S))
    until [[ -n "$(captured)" ]]; do
        ((SECONDS < deadline)) || die "no point was captured"
        sleep 1
    done
    victim="$(captured | awk 'NR == 1 { print ($2 ? $2 : 1) }')"
    echo "  killing the founder and peer $victim, which coordinate $(captured | grep -cE " (0|$victim) ") of $(captured | wc -l) captured points"
    disown "${peers[0]}" "${peers[victim]}"
    kill -KILL "${peers[0]}" "${peers[victim]}"
    when="$(date -u +%FT%T.%6NZ)"
    unset "peers[0]" "peers[victim]"
    deadline=$((SECONDS + TAKEOVER_S))
    while captured | grep -E " (0|$victim) " >/dev/null && ((SECONDS < deadline)); do sleep 0.5; done
    sleep 3
    verdict "$when" 0 "$victim" || failures=$((failures + 1))
}

echo "$players peer processes on $net for $seconds s, on each of $SEEDS seeds and $(nproc) cores"
failures=0
for seed in $(seq "$SEEDS"); do
    echo "seed $seed"
    gather "$seed"
    sleep "$WARMUP_S"
    first="$(reading)"
    sleep "$seconds"
    echo "$first $(reading)" >"$work/real-$seed"
    kill -0 "${peers[@]}" || die "a peer has ended: $(grep -h error "$work"/*.log)"
    echo "  captures: $(history | grep -c ' captured ' || true)"
    if [[ "$net" == relay ]]; then echo "  nothing is killed, since this match ends with its hub"; else crash; fi
    kill "${peers[@]}"
    wait
done

# 4 ms is the shortest round trip that the simulator has.
simulate "$SEEDS" sim --net "$net" --latency 4ms --warmup "${WARMUP_S}s" --set bot_skill=normal

for seed in $(seq "$SEEDS"); do
    jq ".cost | .upload_bytes_per_s.mean + .server_upload_bytes_per_s / $players" "$work/sim-$seed/summary.json" |
        cat "$work/real-$seed" - | xargs
done | awk -v players="$players" '
    function row(name, simulated, real) { printf "%-28s %10.0f %10.0f %6.3f\n", name, simulated, real, real / simulated }
    BEGIN { printf "%-28s %10s %10s %6s\n", "Bytes/s sent, for a player", "simulated", "kernel", "ratio" }
    { real = ($4 - $2) / ($3 - $1) / players; row("seed " NR, $5, real); a += $5; b += real }
    END { row("mean", a / NR, b / NR) }'
((failures == 0)) || die "captures were lost in $failures of $SEEDS matches"
