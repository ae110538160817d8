#!/usr/bin/env bash
# The overlays' figures in the simulator, each beside its target.
set -euo pipefail
players=1000 seconds=60
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/figures.sh"

all_parts=(waypoint von war furball churn)
central=(relay)
decentral=(psense von donnybrook simmud)

usage() {
    cat <<END
usage: $0 [PART..] [--matrix FILE] [--out DIR] [--players N] [--seconds N] [BINARY]
  PART       ${all_parts[*]}; by default all
  --matrix   the PlanetLab round trips for war, in ms; without them it uses the geographic model
  --out      keep the runs in this folder
  --players  the size of the large runs ($players); the others are in proportion
  --seconds  the measured time ($seconds); von runs ten times as long, and furball a sixth
END
}

# These go through the environment, since begin starts the script again with its own arguments alone.
rest=()
while (($#)); do
    case "$1" in
        waypoint | von | war | furball | churn) export BELTFIRE_BENCH_PARTS="${BELTFIRE_BENCH_PARTS:-} $1" ;;
        --matrix) take_file "${2:-}" --matrix BELTFIRE_BENCH_MATRIX && shift ;;
        --out) keep_in "${2:-}" && shift ;;
        -h | --help) usage && exit ;;
        *) rest+=("$1") ;;
    esac
    shift
done
begin "${rest[@]}"
out="${BELTFIRE_BENCH_OUT:-$work}"

# Plans a run of the scenario $1 on the network $2 with $3 players and any further flags, into $out/$1-$2-$3.
plan() {
    plan_as "$1-$2-$3" "$1" --net "$2" --players "$3" "${@:4}"
}

discovery() {
    local cause
    for cause in "${@:2}"; do
        row "$1" "discovery after a $cause, ms" ".quality.discovery_by_cause_ms.$cause.mean"
        row "$1" "  its 95th percentile" ".quality.discovery_by_cause_ms.$cause.p95"
    done
}

waypoint() {
    local size sizes=("$players" "$(fewer 10)")
    for size in "${sizes[@]}"; do plan waypoint psense "$size" --duration "${seconds}s"; done
    run_plan
    for size in "${sizes[@]}"; do
        echo "waypoint on psense, $size players, $seconds s"
        row "waypoint-psense-$size" neighbours .quality.neighbours
        sight "waypoint-psense-$size" 0.99 0.975
        row "waypoint-psense-$size" "position error" .quality.position_error.mean "<=" 2.7
        row "waypoint-psense-$size" "upload, B/s" .cost.upload_bytes_per_s.mean "<=" 10600
    done
}

# It is measured once it has run for all that time.
von() {
    local size sizes=("$players" "$(fewer 10)")
    for size in "${sizes[@]}"; do plan waypoint von "$size" --warmup "$((10 * seconds))s" --duration "${seconds}s"; done
    run_plan
    for size in "${sizes[@]}"; do
        echo "waypoint on von, $size players, $seconds s after $((10 * seconds)) s"
        sight "waypoint-von-$size" 0.98 0.97
        row "waypoint-von-$size" "position error" .quality.position_error.mean
        row "waypoint-von-$size" "upload, B/s" .cost.upload_bytes_per_s.mean
    done
}

war() {
    local net run small flags=(--duration "${seconds}s" --loss 1%) latencies="geographic latencies, not PlanetLab's"
    if [[ -n "${BELTFIRE_BENCH_MATRIX:-}" ]]; then
        flags+=(--latency "$BELTFIRE_BENCH_MATRIX" --latency-unit ms) latencies="$(basename "$BELTFIRE_BENCH_MATRIX")"
    fi
    small="$(fewer 4)"
    for net in "${decentral[@]}" "${central[@]}"; do plan belt-war "$net" "$players" "${flags[@]}"; done
    for net in "${decentral[@]}"; do plan belt-war "$net" "$small" "${flags[@]}"; done
    run_plan
    for net in "${central[@]}" "${decentral[@]}"; do
        echo "belt-war on $net, $players players, $seconds s, 1% loss, $latencies"
        run="belt-war-$net-$players"
        sight "$run" 0.95 0.97
        row "$run" "upload, kbit/s" '.cost.upload_bytes_per_s.mean / 125'
        if [[ -d "$out/belt-war-$net-$small" ]]; then
            row "$run" "  over that of $small players" \
                ".cost.upload_bytes_per_s.mean / $(figure "belt-war-$net-$small" .cost.upload_bytes_per_s.mean)" "<=" 1.5
        else
            row "$run" "the hub's upload, Mbit/s" '.cost.server_upload_bytes_per_s / 125000'
        fi
        discovery "$run" respawn teleport
    done
}

furball() {
    local run="furball-donnybrook-$players" length=$(((seconds + 5) / 6))
    plan furball donnybrook "$players" --set transport=udp --duration "${length}s"
    run_plan
    echo "furball on donnybrook, $players players, $length s, udp"
    row "$run" "share of the others in range" ".quality.neighbours / ($players - 1)" ">=" 0.95
    row "$run" "state updates, kbit/s" '.counters["donnybrook.state_bytes"] / .population.player_seconds / 125' "<=" 670
    row "$run" "all upload, kbit/s" '.cost.upload_bytes_per_s.mean / 125'
    row "$run" recall .quality.recall
    row "$run" precision .quality.precision
}

churn() {
    local net run size index faults=(crash partition)
    size="$(fewer 5)"
    for net in "${decentral[@]}" "${central[@]}"; do plan churn "$net" "$size"; done
    run_plan
    for net in "${central[@]}" "${decentral[@]}"; do
        echo "churn on $net, $size players"
        run="churn-$net-$size"
        for index in 0 1; do
            row "$run" "whole after the ${faults[index]}, s" ".quality.whole_s[$index]" "<=" 10
            row "$run" "views back after the ${faults[index]}, s" ".quality.recovery_s[$index]" "<=" 10
        done
        row "$run" "objects lost" .quality.objects_lost "<=" 0
        row "$run" "objects forked by the partition" .quality.objects_forked
        row "$run" "team delivery, with the partition" .quality.team_delivery
        discovery "$run" join
    done
}

read -ra parts <<<"${BELTFIRE_BENCH_PARTS:-${all_parts[*]}}"
for part in "${all_parts[@]}"; do
    [[ " ${parts[*]} " != *" $part "* ]] || "$part"
done
