#!/usr/bin/env bash
# Flock beside its rivals and its targets, and with each of its mechanisms switched off.
set -euo pipefail
players=1000 seconds=20
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/figures.sh"

all_parts=(war furball scale churn lte parts crowd narrow)
# Flock was tuned on seeds 1 to 7, its furball on 101 too, and its clocks with LTE on all three of these. So the part
# for LTE has seeds of its own. The parts that cost most use only one seed.
SEEDS=(101 102 103)
LTE_SEEDS=(104 105 106)
UPLOAD='.cost.upload_bytes_per_s.mean / 125'

usage() {
    cat <<END
usage: $0 [PART..] [--matrix FILE] [--up FILE --down FILE] [--out DIR] [--players N] [--seconds N] [BINARY]
  PART       ${all_parts[*]}; by default all
  --matrix   the PlanetLab round trips, in ms; without them it uses the geographic model
  --up       the LTE trace of the uplink, and --down that of the downlink; without them lte is left out
  --out      keep the runs in this folder, and use those that are there
  --players  the size of the large runs ($players); the others are in proportion
  --seconds  the measured time ($seconds); the largest runs measure half of it
END
}

# These go through the environment, since begin starts the script again with its own arguments alone.
rest=()
while (($#)); do
    case "$1" in
        war | furball | scale | churn | lte | parts | crowd | narrow) export BELTFIRE_BENCH_PARTS="${BELTFIRE_BENCH_PARTS:-} $1" ;;
        --matrix) take_file "${2:-}" --matrix BELTFIRE_BENCH_MATRIX && shift ;;
        --up) take_file "${2:-}" --up BELTFIRE_BENCH_UP && shift ;;
        --down) take_file "${2:-}" --down BELTFIRE_BENCH_DOWN && shift ;;
        --out) export BELTFIRE_BENCH_OUT="${2:?--out takes a folder}" && shift ;;
        -h | --help) usage && exit ;;
        *) rest+=("$1") ;;
    esac
    shift
done
begin "${rest[@]}"
out="${BELTFIRE_BENCH_OUT:-$work}/$players-$seconds" half="$(((seconds + 1) / 2))s"
internet=(--loss 1%) latencies="geographic latencies, not PlanetLab's"
if [[ -n "${BELTFIRE_BENCH_MATRIX:-}" ]]; then
    internet+=(--latency "$BELTFIRE_BENCH_MATRIX" --latency-unit ms) latencies="$(basename "$BELTFIRE_BENCH_MATRIX")"
    out+="-$latencies"
fi

plan() {
    plan_as "$@" --set smoothing=extrapolate
}

# Prints a row for the label $1: the means over the runs that follow.
line() {
    local run files=()
    for run in "${@:2}"; do files+=("$out/$run/summary.json"); done
    jq -rs 'def mean(f): map(f) | add / length; def seconds: .population.player_seconds;
        [mean(.cost.upload_bytes_per_s.mean / 125), mean(.cost.upload_bytes_per_s.p99 / 125), mean(.quality.recall),
        mean(.quality.precision), mean(.quality.position_error.mean), mean(.quality.target_error.mean),
        mean(.quality.hit_agreement), mean(.cost.links.mean), mean((.counters["links.dialled"] // 0) / seconds)] | @tsv' "${files[@]}" |
        awk -v label="$1" '{ printf "  %-24s %7.0f %7.0f %7.4f %9.4f %9.2f %7.2f %6.2f %6.0f %8.2f\n", label, $1, $2, $3, $4, $5, $6, $7, $8, $9 }'
}

heading() {
    printf '%s\n  %-24s %7s %7s %7s %9s %9s %7s %6s %6s %8s\n' "$1" "" kbit/s p99 recall precision position target hits links dials/s
}

plan_war() {
    plan "war-$1-$2-$3" belt-war --net "$1" --set "send_rate=$2" --seed "$3" --players "$players" --duration "${seconds}s" "${internet[@]}"
}

# The rival is found on the first seed, and met again on the others.
war() {
    local net rate seed run rival key runs=()
    for net in psense von donnybrook simmud; do
        for rate in 20 10 5; do plan_war "$net" "$rate" "${SEEDS[0]}" && runs+=("$net-$rate"); done
    done
    run_plan
    heading "belt-war, $players players, $seconds s, 1% loss, $latencies, seed ${SEEDS[0]}"
    for run in "${runs[@]}"; do line "$run" "war-$run-${SEEDS[0]}"; done
    rival="$(for run in "${runs[@]}"; do figure "war-$run-${SEEDS[0]}" "{run: \"$run\", upload: ($UPLOAD)} + .quality"; done |
        jq -rs 'map(select(.recall >= 0.95 and .precision >= 0.97)) | (map(.target_error.mean) | min) as $best
            | map(select(.target_error.mean <= 1.25 * $best)) | min_by(.upload).run')"
    for seed in "${SEEDS[@]}"; do
        plan_war "${rival%-*}" "${rival#*-}" "$seed" && plan_war flock 20 "$seed" && plan_war server 20 "$seed"
    done
    run_plan
    for seed in "${SEEDS[@]}"; do
        heading "flock against $rival, seed $seed"
        for run in "$rival" server-20 flock-20; do line "$run" "war-$run-$seed"; done
        run="war-flock-20-$seed"
        row "$run" "upload over the rival's" "$UPLOAD / $(figure "war-$rival-$seed" "$UPLOAD")" "<=" 0.5
        sight "$run" 0.99 0.97
        for key in cost.upload_bytes_per_s.p99 quality.{position,target}_error.{mean,p99}; do
            row "$run" "${key#*.}" ".$key" "<=" "$(figure "war-$rival-$seed" ".$key")"
        done
        row "$run" "target error, against the server's" .quality.target_error.mean "<=" "$(figure "war-server-20-$seed" .quality.target_error.mean)"
    done
}

furball() {
    local net run="furball-flock-${SEEDS[1]}" rival="furball-donnybrook-${SEEDS[1]}"
    for net in donnybrook flock; do
        plan "furball-$net-${SEEDS[1]}" furball --net "$net" --players "$players" --set transport=udp --duration "$half" --seed "${SEEDS[1]}"
    done
    run_plan
    heading "furball, $players players, $half, udp"
    line donnybrook "$rival"
    line flock "$run"
    row "$run" "upload, kbit/s" "$UPLOAD" "<=" 335
    row "$run" "download, kbit/s" '.cost.download_bytes_per_s.mean / 125' "<=" 335
    sight "$run" 0.99 0.97
    row "$run" "target error" .quality.target_error.mean "<=" "$(figure "$rival" .quality.target_error.mean)"
}

scale() {
    local size sizes=("$((5 * players))" "$(fewer 2)")
    for size in "${sizes[@]}"; do plan "scale-$size" belt-war --net flock --players "$size" --duration "$half" --seed "${SEEDS[0]}"; done
    run_plan
    heading "belt-war, $half"
    for size in "${sizes[@]}"; do line "$size players" "scale-$size"; done
    row "scale-${sizes[0]}" "growth of the upload" "$UPLOAD / $(figure "scale-${sizes[1]}" "$UPLOAD")" "<=" 1.2
}

churn() {
    local seed
    for seed in "${SEEDS[@]}"; do plan "churn-$seed" churn --net flock --players "$(fewer 5)" --seed "$seed"; done
    run_plan
    for seed in "${SEEDS[@]}"; do
        echo "churn, $(fewer 5) players, seed $seed"
        row "churn-$seed" "views back after the crash, s" '.quality.recovery_s[0]' "<=" 3
        row "churn-$seed" "views back after the partition, s" '.quality.recovery_s[1]'
        row "churn-$seed" "objects lost" .quality.objects_lost "<=" 0
    done
}

# Records a war for each seed, so that the runs which follow it differ only in their network.
record() {
    local seed
    for seed in "${SEEDS[@]}"; do
        plan_as "movement-$seed" belt-war --net server --latency 4ms --players "$(fewer 5)" --seed "$seed" --warmup 0s \
            --duration "$((seconds + 12))s" --record --beliefs none
    done
    run_plan
}

# Plans the run $1 of each seed's recorded war, with any further flags.
plan_recorded() {
    local seed
    for seed in "${SEEDS[@]}"; do
        plan "$1-$seed" belt-war --players "$(fewer 5)" --seed "$seed" --movement "$out/movement-$seed/match.replay" \
            --duration "${seconds}s" "${internet[@]}" "${@:2}"
    done
}

# The same fifth are in the class both times, so that the others are the same players.
lte() {
    local SEEDS=("${LTE_SEEDS[@]}") seed within=.quality.by_class.other.position_error_within.mean class=(--net flock --set "classes=mobile 20%")
    [[ -n "${BELTFIRE_BENCH_UP:-}" && -n "${BELTFIRE_BENCH_DOWN:-}" ]] || { echo "lte needs --up and --down" && return; }
    record
    plan_recorded lte "${class[@]}" --set "mobile.uplink=$BELTFIRE_BENCH_UP" --set "mobile.downlink=$BELTFIRE_BENCH_DOWN"
    plan_recorded wired "${class[@]}" --set mobile.uplink=10Mbit/s --set mobile.downlink=50Mbit/s --set mobile.delay=0ms \
        --set mobile.jitter=0ms --set mobile.loss=0% --set mobile.loss_burst=0ms
    run_plan
    for seed in "${SEEDS[@]}"; do
        echo "a fifth of $(fewer 5) players on LTE, seed $seed"
        row "wired-$seed" "the others' error about each other" "$within"
        row "lte-$seed" "  with LTE, over that" "$within / $(figure "wired-$seed" "$within")" "<=" 1.1
        row "lte-$seed" "the fifth's own position error" .quality.by_class.mobile.position_error.mean
        row "lte-$seed" "the fifth's own recall" .quality.by_class.mobile.recall
    done
}

# Runs the recorded wars, named $1, with each of the settings in $2 and any further flags.
vary() {
    local change
    record
    for change in $2; do plan_recorded "$1-$change" --net flock --set "$change" "${@:3}"; done
    run_plan
    for change in $2; do line "$change" "${SEEDS[@]/#/$1-$change-}"; done
}

parts() {
    heading "a recorded war of $(fewer 5) players, with one mechanism off"
    vary part "flock.pacing=true flock.lead=false flock.pacing=false flock.concern=false flock.discount=1 flock.witnesses=0 flock.linger=0s"
    plan_recorded part-von --net von
    run_plan
    line von "${SEEDS[@]/#/part-von-}"
}

narrow() {
    local changes="flock.help=true flock.help=false flock.budget=0"
    heading "the same, with a fifth on uplinks of 200 kbit/s"
    vary narrow "$changes" --set "classes=dsl 20%" --set dsl.uplink=200kbit/s
}

crowd() {
    local change changes=(flock.attention=3 flock.attention=0 flock.crowd=100000)
    for change in "${changes[@]}"; do
        plan "crowd-$change" furball --net flock --players "$(fewer 5)" --set transport=udp --duration "$half" --seed "${SEEDS[0]}" --set "$change"
    done
    run_plan
    heading "furball, $(fewer 5) players, udp, with one mechanism off"
    for change in "${changes[@]}"; do line "$change" "crowd-$change"; done
}

read -ra chosen <<<"${BELTFIRE_BENCH_PARTS:-${all_parts[*]}}"
for part in "${all_parts[@]}"; do
    [[ " ${chosen[*]} " != *" $part "* ]] || "$part"
done
