#!/usr/bin/env bash
# How fast the laboratory runs, and in how much memory. The runs are timed, so they go one at a time on an idle machine.
set -euo pipefail
players=1000 seconds=7
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/figures.sh"

all_parts=(threads server flock waypoint)
WARMUP=10
# A run goes on for so many seconds after the measured time.
TAIL=3

# These go through the environment, since begin starts the script again with its own arguments alone.
rest=()
while (($#)); do
    case "$1" in
        threads | server | flock | waypoint) export BELTFIRE_BENCH_PARTS="${BELTFIRE_BENCH_PARTS:-} $1" ;;
        --out) keep_in "${2:-}" && shift ;;
        -h | --help) echo "usage: $0 [${all_parts[*]}].. [--out DIR] [--players N] [--seconds N] [BINARY]" && exit ;;
        *) rest+=("$1") ;;
    esac
    shift
done
begin "${rest[@]}"
out="${BELTFIRE_BENCH_OUT:-$work}" length=$((WARMUP + seconds + TAIL))

# Runs the scenario $1 on the network $2 with $3 players and $4 threads, unless it has been run, and prints its times.
timed() {
    local run="$out/$1-$2-$3-$4"
    [[ -f "$run/timing.json" ]] || "$binary" sim "$1" --net "$2" --players "$3" --threads "$4" --warmup "${WARMUP}s" \
        --duration "${seconds}s" --out "$run" >/dev/null 2>"$work/sim.log" || die "$(grep -v '%$' "$work/sim.log")"
    jq -r '[.wall_s, .cpu_s, .peak_rss_bytes / 1e6] | @tsv' "$run/timing.json" |
        awk -v what="$1 on $2, $3 players, threads $4" '{ printf "%s: %.1f s, %.1f s of CPU, %.0f MB\n", what, $1, $2, $3 }'
}

# The key $2 of the timing of the run $1.
timing() {
    jq ".$2" "$out/$1/timing.json"
}

threads() {
    local run="belt-war-flock-$players"
    timed belt-war flock "$players" 1
    timed belt-war flock "$players" 2
    cmp -s "$out/$run-1/summary.json" "$out/$run-2/summary.json" || die "the number of threads changed the results"
    show "two threads, times as fast as one" "$(jq -n "$(timing "$run-1" wall_s) / $(timing "$run-2" wall_s)")" ">=" 1.6
}

# From the players to ten times as many, on the network $1.
growth() {
    local few="belt-war-$1-$players-2" many="belt-war-$1-$((10 * players))-2"
    timed belt-war "$1" "$players" 2
    timed belt-war "$1" $((10 * players)) 2
    show "times the CPU" "$(jq -n "$(timing "$many" cpu_s) / $(timing "$few" cpu_s)")" "<=" 13
    show "kB for each added player" \
        "$(jq -n "($(timing "$many" peak_rss_bytes) - $(timing "$few" peak_rss_bytes)) / (9000 * $players)")" "<=" 100
}

server() {
    local size
    growth server
    for size in $((2 * players)) $((3 * players)) $((5 * players)); do
        timed belt-war server "$size" 2
        show "times real time" "$(jq -n "$length / $(timing "belt-war-server-$size-2" wall_s)")" ">=" 1
    done
}

flock() {
    growth flock
}

waypoint() {
    timed waypoint psense "$players" 1
    show "simulated seconds in a CPU second" "$(jq -n "$length / $(timing "waypoint-psense-$players-1" cpu_s)")" ">=" 22
}

echo "Each run simulates $length s, on $(nproc) cores. The targets are for 1,000 players."
read -ra chosen <<<"${BELTFIRE_BENCH_PARTS:-${all_parts[*]}}"
for part in "${all_parts[@]}"; do
    [[ " ${chosen[*]} " != *" $part "* ]] || "$part"
done
