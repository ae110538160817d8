#!/usr/bin/env bash
# The netcode's choices side by side, in the simulator. Each row gives the least, mean and greatest of five seeds.
set -euo pipefail
players=200 seconds=60
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

# Prints the label $1 and the figure that the jq expression $2 picks from the last runs.
row() {
    jq -rs "map($2) | \"\(min) \(add / length) \(max)\"" "$work"/seed-*/summary.json |
        awk -v label="$1" '{ printf "  %-28s %9.3f %9.3f %9.3f\n", label, $1, $2, $3 }'
}

echo "$players bots for $seconds s"
for smoothing in interpolate extrapolate off; do
    echo "150 ms round trip, 20 ms jitter, 5% loss, smoothing=$smoothing"
    simulate 5 seed --latency 150ms --jitter 20ms --loss 5% --set "smoothing=$smoothing"
    row "stalled frames, %" '.quality.stalled_frames * 100'
    row "position error, m" .quality.position_error.mean
    row "hits that count, %" '.quality.hit_agreement * 100'
    row "bytes per ship update" .cost.bytes_per_ship_update
done
for policy in rewind shared-delay none; do
    echo "200 ms round trip, lag_compensation=$policy"
    simulate 5 seed --latency 200ms --set "lag_compensation=$policy"
    row "hits that count, %" '.quality.hit_agreement * 100'
    row "position error, m" .quality.position_error.mean
    row "shots that hit, %" '.game.hits / .game.shots * 100'
    row "bytes per ship update" .cost.bytes_per_ship_update
done
echo "The scenario's own links"
simulate 5 seed
row "bytes per ship update" .cost.bytes_per_ship_update
