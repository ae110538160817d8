#!/usr/bin/env bash
# Repeats the runs behind docs/findings.md, and redraws its plots. It goes on where it was stopped.
#
#   bench/findings.sh [NAME]...    the sweeps findings/NAME.toml; by default all
#
# Results go to results/findings, or to $BELTFIRE_FINDINGS. $BELTFIRE names a binary that is already built.
set -euo pipefail
root="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
out="${BELTFIRE_FINDINGS:-$root/results/findings}"

(($#)) || mapfile -t names < <(basename -s .toml "$root"/findings/*.toml)
for name in "${names[@]}" "$@"; do
    "${BELTFIRE:-$root/run}" sweep "$root/findings/$name.toml" --out "$out/$name"
    for plot in "$out/$name"/plots/*.svg; do
        install -D -m 644 "$plot" "$root/docs/findings/$name-$(basename "$plot")"
    done
    if [[ "$name" == points ]]; then
        cp "$out/points/runs/upgrades=true/seed=1/plots/kills-minus-deaths.svg" "$root/docs/findings/points-course.svg"
    fi
done
