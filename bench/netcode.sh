#!/usr/bin/env bash
# The netcode's choices side by side, in the simulator. Each row gives the least, mean and greatest of five seeds.
set -euo pipefail
players=200 seconds=60
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

# Runs `belt-war` with these flags on each seed.
runs() {
    seq 5 | xargs -P "$(nproc)" -I {} "$binary" sim belt-war --players "$players" --duration "${seconds}s" --seed {} \
        --threads 1 --out "$work/seed-{}" --force "$@" >/dev/null 2>"$work/sim.log" || die "$(cat "$work/sim.log")"
}

# Prints the label $1 and the figure that the jq expression $2 picks from the last runs.
row() {
    jq -rs "map($2) | \"\(min) \(add / length) \(max)\"" "$work"/seed-*/summary.json |
        awk -v label="$1" '{ printf "  %-28s %9.3f %9.3f %9.3f\n", label, $1, $2, $3 }'
}

echo "$players bots for $seconds s"
for smoothing in interpolate extrapolate off; do
    echo "150 ms round trip, 20 ms jitter, 5% loss, smoothing=$smoothing"
    runs --latency 150ms --jitter 20ms --loss 5% --set "smoothing=$smoothing"
    row "stalled frames, %" '.quality.stalled_frames * 100'
    row "position error, m" .quality.position_error.mean
    row "hits that count, %" '.quality.hit_agreement * 100'
    row "bytes per ship update" .cost.bytes_per_ship_update
done
for policy in rewind shared-delay none; do
    echo "200 ms round trip, lag_compensation=$policy"
    runs --latency 200ms --set "lag_compensation=$policy"
    row "hits that count, %" '.quality.hit_agreement * 100'
    row "position error, m" .quality.position_error.mean
    row "shots that hit, %" '.game.hits / .game.shots * 100'
    row "bytes per ship update" .cost.bytes_per_ship_update
done
echo "The scenario's own links"
runs
row "bytes per ship update" .cost.bytes_per_ship_update
