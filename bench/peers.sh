#!/usr/bin/env bash
# Matches of peer processes on real sockets: their bytes against the simulator's, and what a crash loses.
#
# Each process is one peer whose ship a bot flies, and the kernel counts the IP bytes that they all send. Then the
# founder, the coordinator of a captured point and that of the score are killed at once, and the survivors' logs say what
# they took over. No two wars go alike, and the crowding decides the bytes, so each real one has several simulated twins.
set -euo pipefail
players=32 seconds=55
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

all_nets=(flock relay mesh psense von donnybrook simmud)
WARMUP_S=10
# The twins' round trips, in ms. 4 is the simulator's shortest, and the others are there to make the war go another way.
TWINS=(4 5 6 7)
# How long a first capture may take, how long the survivors get to take over, and how long they are watched after that.
CAPTURE_S=120
TAKEOVER_S=30
SETTLE_S=3

usage() {
    cat <<END
usage: $0 [NETWORK..] [--seeds N] [--out DIR] [--players N] [--seconds N] [BINARY]
  NETWORK    ${all_nets[*]}; by default all
  --seeds    how many matches on each network (1)
  --out      keep the peers' logs and the simulated runs in this folder
  --players  how many processes ($players)
  --seconds  the measured time ($seconds)
END
}

# These go through the environment, since begin starts the script again with its own arguments alone.
rest=()
while (($#)); do
    case "$1" in
        flock | relay | mesh | psense | von | donnybrook | simmud) export BELTFIRE_BENCH_NETS="${BELTFIRE_BENCH_NETS:-} $1" ;;
        --seeds)
            [[ "${2:-}" =~ ^[1-9][0-9]?$ ]] || { echo "--seeds takes a whole number under 100" >&2 && exit 2; }
            export BELTFIRE_BENCH_SEEDS="$2" && shift
            ;;
        --out) keep_in "${2:-}" && shift ;;
        -h | --help) usage && exit ;;
        *) rest+=("$1") ;;
    esac
    shift
done
begin "${rest[@]}"
((players > 3)) || { echo "--players must be 4 or more, as up to three are killed" >&2 && exit 2; }
read -ra nets <<<"${BELTFIRE_BENCH_NETS:-${all_nets[*]}}"
seeds="${BELTFIRE_BENCH_SEEDS:-1}" runs="${BELTFIRE_BENCH_OUT:-$work}"

# The time, the IP bytes that have been sent, and the clock ticks of CPU that the peers have had.
reading() {
    local pid stats=()
    for pid in "${peers[@]}"; do stats+=("/proc/$pid/stat"); done
    awk -v now="${EPOCHREALTIME/,/.}" '
        $1 == "IpExt:" { for (i = 2; i <= NF; i++) if ($i == "OutOctets") column = i; else if (i == column) bytes = $i }
        FILENAME != ARGV[1] { sub(/.*\) /, ""); ticks += $12 + $13 }
        END { print now, bytes, ticks }' /proc/net/netstat "${stats[@]}"
}

# Starts the peer with the number $1 and any further flags.
start() {
    "$binary" peer --net "$net" --listen 127.0.0.1:0 --data "$match/data/$1" --set bot_skill=normal "${@:2}" \
        >"$match/$1.out" 2>"$match/$1.log" &
    peers[$1]=$!
}

check_alive() {
    local peer
    for peer in "${!peers[@]}"; do
        kill -0 "${peers[peer]}" 2>/dev/null || die "peer $peer on $net has ended: $(tail -n 3 "$match/$peer.log")"
    done
}

# A peer gives up by itself if it cannot get in.
await_entry() {
    until grep -qs " in the match$" "$match/$1.log" && grep -qs "^invite" "$match/$1.out"; do check_alive && sleep 0.05; done
}

address_of() { sed -n 's/^listening on //p' "$match/$1.out"; }

# Peer 0 founds the match. A hub has no ship, as in the simulator.
gather() {
    local peer ship=(--fly) last=$((players - 1))
    [[ "$net" != relay ]] || ship=() last=$players
    peers=()
    start 0 --seed "$seed" --set "players=$players" "${ship[@]}"
    await_entry 0
    for peer in $(seq "$last"); do start "$peer" --bootstrap "$(address_of 0)" --fly; done
    for peer in "${!peers[@]}"; do await_entry "$peer"; done
}

# What the logs say of the points and the score, in order of time: TIME PEER WHAT THING [OWNER [OWNER BEFORE]].
events() {
    (cd "$match" && grep -H . [0-9]*.log) | sed -E "s/ the match's time and score$/: point=score/; s/ (owner|from)=/ /g" |
        sed -nE 's/^([0-9]+)\.log:([^ ]+) +INFO (captured|coordinates|handed)[a-z ]*: point=/\2 \1 \3 /p' | sort -s -k1,1
}

# THING PEER.. for the score and for each captured point, with the living peers that run it now.
duties() {
    events | awk -v dead=" $victims " '
        $3 == "handed" { sub(" " $2 " ", " ", by[$4]); next }
        { owner[$4] = $5 }
        !index(dead by[$4], " " $2 " ") { by[$4] = " " $2 (by[$4] ? by[$4] : " ") }
        END { for (it in owner) if (owner[it] != "none") print it by[it] }' | sort -k2,2nr
}

orphans() { duties | awk 'NF == 1'; }

# Follows each point through the logs, and the crash at the time $1. A capture is lost if a peer ever runs the point from
# another owner than was last logged, or if nobody runs it in the end.
verdict() {
    events | awk -v crash="$1" -v dead=" $victims " -v orphans="$(orphans | xargs)" '
        function seconds(time) { split(time, part, /[T:Z]/); return part[2] * 3600 + part[3] * 60 + part[4] }
        $3 == "handed" { next }
        {
            believed = $3 == "captured" ? $6 : $5
            is_held = owner[$4] != "" && owner[$4] != "none"
            if (is_held && believed != owner[$4]) {
                printf "  LOST: point %s of %s, which peer %s ran as that of %s at %s\n", $4, owner[$4], $2, believed, $1
                lost++
            }
            if ($1 > crash && !index(dead, " " $2 " ") && !taken[$4]++ && $3 != "captured" && (is_held || $4 == "score"))
                printf "  peer %s ran %s after %.1f s\n", $2, is_held ? "point " $4 " of " believed : "the score",
                    (seconds($1) - seconds(crash) + 86400) % 86400
            captures += $3 == "captured"
            owner[$4] = $5
        }
        END {
            if (orphans != "") print "  LOST: nobody took over " orphans
            lost += split(orphans, part, " ")
            printf "  captures: %d; lost: %d\n", captures, lost
            exit lost > 0
        }'
}

crash() {
    local peer when survivors pids=() deadline=$((SECONDS + CAPTURE_S))
    victims=
    until duties | grep -E '^[A-Z0-9]+ [0-9]' >/dev/null; do
        ((SECONDS < deadline)) || die "no point was captured on $net"
        sleep 1
    done
    # The first point has the coordinator with the highest number, which is the founder only if it has them all.
    victims="$(duties | awk 'BEGIN { print 0 } NF > 1 && ($1 == "score" || !points++) { print $2 }' | sort -nu | xargs)"
    echo "  killing peers $victims, which run: $(orphans | xargs)"
    for peer in $victims; do pids+=("${peers[peer]}") && unset "peers[peer]"; done
    disown "${pids[@]}"
    when="$(date -u +%FT%T.%6NZ)"
    kill -KILL "${pids[@]}"

    deadline=$((SECONDS + TAKEOVER_S))
    while [[ -n "$(orphans)" ]] && ((SECONDS < deadline)); do sleep 0.5; done
    survivors=("${!peers[@]}")
    start "$players" --bootstrap "$(address_of "${survivors[0]}")" --fly
    await_entry "$players"
    echo "  a newcomer has joined by peer ${survivors[0]}"
    sleep "$SETTLE_S"
    check_alive
    verdict "$when" || losses=$((losses + 1))
}

# Adds a line to the results: NETWORK SEED, two readings, and what a player sends in each twin, with its share of a hub.
play() {
    local readings twin
    mkdir -p "$match"
    gather
    sleep "$WARMUP_S"
    readings="$(reading)"
    sleep "$seconds"
    check_alive
    readings+=" $(reading)"
    if [[ "$net" == relay ]]; then echo "  nothing is killed, since this match ends with its hub"; else crash; fi
    kill "${peers[@]}"
    wait

    printf '%s\n' "${TWINS[@]}" | xargs -P "$(nproc)" -I {} "$binary" sim belt-war --net "$net" --players "$players" \
        --seed "$seed" --set bot_skill=normal --latency {}ms --warmup "${WARMUP_S}s" --duration "${seconds}s" --threads 1 \
        --out "$match/sim-{}" >/dev/null 2>"$work/sim.log" || die "$(cat "$work/sim.log")"
    for twin in "${TWINS[@]}"; do
        jq ".cost | .upload_bytes_per_s.mean + .server_upload_bytes_per_s / $players" "$match/sim-$twin/summary.json"
    done | xargs echo "$net $seed $readings" >>"$work/results"
}

echo "$players peer processes for $seconds s, on $(nproc) cores"
losses=0
for net in "${nets[@]}"; do
    for seed in $(seq "$seeds"); do
        echo "$net, seed $seed"
        match="$runs/$net-$seed"
        rm -rf "$match"
        play
    done
done

echo
awk -v players="$players" -v seeds="$seeds" -v hertz="$(getconf CLK_TCK)" '
    function row(name, real, simulated, range, cpu) {
        is_near = real >= 0.85 * simulated && real <= 1.15 * simulated
        printf "%-22s %8.0f %10.0f %16s %6.3f %-11s %9s\n", name, real, simulated, range, real / simulated, is_near ? "yes" : "NO", cpu
    }
    BEGIN { printf "%-22s %8s %10s %16s %6s %-11s %9s\n", "Bytes/s for a player", "kernel", "simulated", "twins", "ratio", "within 15%", "cores" }
    {
        real = ($7 - $4) / ($6 - $3) / players
        simulated = 0
        least = most = $9
        for (i = 9; i <= NF; i++) { simulated += $i / (NF - 8); if ($i < least) least = $i; if ($i > most) most = $i }
        row($1 ", seed " $2, real, simulated, sprintf("%.0f to %.0f", least, most), sprintf("%.2f", ($8 - $5) / hertz / ($6 - $3)))
        reals += real
        twins += simulated
        if ($2 < seeds) next
        if (seeds > 1) row($1 ", mean", reals / seeds, twins / seeds)
        reals = twins = 0
    }' "$work/results"
((losses == 0)) || die "captures were lost in $losses of the matches"
