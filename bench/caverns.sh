#!/usr/bin/env bash
# Who wins the `duel` scenario: the better bot, and how often the one with the slower line. Then the same game on every network.
set -euo pipefail
players=100 seconds=2000
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"

# Starts `duel` with these flags, into the folder $1. It waits while every core has a run.
start() {
    while (($(jobs -rp | wc -l) >= $(nproc))); do wait -n || die "$(cat "$work"/*.log)"; done
    "$binary" sim duel --threads 1 --out "$work/$1" "${@:2}" >"$work/$1.txt" 2>"$work/$1.log" &
}

contest() { start "$1" --players "$players" --duration "${seconds}s" --latency 20ms "${@:2}"; }

# Prints the line $1, with the second side's wins in the folder $2.
wins() { printf '  %-36s %s\n' "$1" "$(sed -n 's/^Bouts won  *Ember  *//p' "$work/$2.txt")"; }

nets=(server relay mesh psense von donnybrook simmud)
contest hard --set bot_skill=normal --set rival_skill=hard
contest normal --set bot_skill=easy --set rival_skill=normal
for case in easy-rewind normal-rewind hard-rewind normal-none; do
    contest "$case" --set "bot_skill=${case%-*}" --set "lag_compensation=${case#*-}" --set rival_delay=130ms
done
for net in "${nets[@]}"; do start "$net" --net "$net" --latency 80ms --loss 1%; done
while (($(jobs -rp | wc -l))); do wait -n || die "$(cat "$work"/*.log)"; done

echo "Duels won, of those that $players bots finish in $seconds s"
wins "hard against normal" hard
wins "normal against easy" normal
echo "The same by a bot at 150 ms against its twin at 20 ms. With rewind, the target is 40% of at least 200."
for case in easy-rewind normal-rewind hard-rewind normal-none; do wins "${case/-/, }" "$case"; done
echo "The scenario as it is, at 80 ms with 1% loss"
printf '  %-12s %6s %6s %8s %10s %10s %12s\n' net duels kills recall precision agreement "up, kbit/s"
for net in "${nets[@]}"; do
    jq -r '[.scenario.net, .game.matches_ended, .game.kills, .quality.recall, .quality.precision, .quality.hit_agreement,
        .cost.upload_bytes_per_s.mean / 125] | @tsv' "$work/$net/summary.json" |
        awk '{ printf "  %-12s %6d %6d %8.4f %10.4f %10.4f %12.1f\n", $1, $2, $3, $4, $5, $6, $7 }'
done
