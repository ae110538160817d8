#!/usr/bin/env bash
# Whether a class or a weapon dominates. Bots pick theirs at random, and fight whole wars at each level of skill.
set -euo pipefail
players=200 seconds=180
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

# Prints a line for each value of the jq expression $1, over the runs whose folders match $2.
rows() {
    # shellcheck disable=SC2086
    jq -rs "[.[].game.outfits[]] | group_by($1)[] | [(.[0] | $1), (map(.kills, .deaths, .captures, .seconds) |
        [range(4) as \$i | [.[range(\$i; length; 4)]] | add][])] | @tsv" "$work"/$2/summary.json |
        awk -F '\t' '{ printf "  %-16s %7d %12.2f %10.2f %13.2f\n", $1, $2, $2 / $3, 60 * $2 / $5, 60 * $4 / $5 }'
}

heading() { printf '%-18s %7s %12s %10s %13s\n' "$1" kills kills/deaths kills/min captures/min; }

echo "$players bots for $seconds s, on each of 4 seeds"
for skill in easy normal hard; do
    simulate 4 "$skill" --set "bot_skill=$skill"
    heading "$skill bots"
    rows .class "$skill-*"
    rows .weapon "$skill-*"
done
heading "All together"
rows '.class + " " + .weapon' '*-*'
