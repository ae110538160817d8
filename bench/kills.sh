#!/usr/bin/env bash
# Kills a server with planets at random moments under a swarm of colonists, and audits its store after each kill.
# Each lasts up to --seconds. $KILLS is how many there are, and $SEED fixes the world and the moments.
set -euo pipefail
players=40 seconds=8 kills="${KILLS:-100}" seed="${SEED:-1}"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"
[[ "$kills $seed" =~ ^[1-9][0-9]*\ [0-9]+$ ]] || die "KILLS and SEED take whole numbers"
RANDOM="$seed"

admin() { "$binary" admin --data "$work/data" "$@"; }
audit() { admin audit --swarm "$work/swarm/swarm.json" --json; }

echo "$kills kills, each up to $seconds s after $players colonists have joined, on $(nproc) cores"
for ((round = 1; round <= kills; round++)); do
    # Backups come often, so that some kills land in one.
    resume 127.0.0.1 "$seed" --mode planets --set backup_every=3s --set backups_kept=2
    "$binary" swarm "$address" --players "$players" --warmup 0s --duration 1h --out "$work/swarm" \
        >/dev/null 2>"$work/swarm.log" &
    swarm=$!
    await "$swarm" "$work/swarm.log" Measuring
    ((round > 1)) || cp "$(admin backup | sed 's/^Backed up to //')" "$work/early.sqlite"
    ms=$((500 + (RANDOM * 32768 + RANDOM) % (seconds * 1000 - 499)))
    sleep "$((ms / 1000)).$(printf %03d $((ms % 1000)))"
    kill -KILL "$server"
    wait "$server" 2>/dev/null || true
    # What was already on its way to the bots counts as told.
    sleep 0.2
    kill -TERM "$swarm"
    wait "$swarm" || die "$(cat "$work/swarm.log")"

    audit >"$work/audit.json" || die "kill $round: $(cat "$work/audit.json")"
    jq -e --argjson n "$players" '.credits_in_purses == .credits_in_books and .citizens == $n and .bots_checked == $n' \
        "$work/audit.json" >/dev/null || die "kill $round: $(cat "$work/audit.json")"
    jq -c . "$work/audit.json" >>"$work/audits.json"
    jq -r --arg at "Kill $round, after $ms ms" '"\($at): \(.items) items, \(.pieces) pieces, \(.credits_in_books) credits; " +
        "\(.bots_up_to_date) of \(.bots_checked) bots compared in full"' "$work/audit.json"
done
jq -rs '"Nothing was lost or doubled in \(length) kills. Of \(map(.bots_checked) | add) checks of a bot, " +
    "\(map(.bots_up_to_date) | add) compared all that it had; \(map(.pieces_checked) | add) pieces were looked for.",
    (map([.items, .pieces, .resources, .credits_in_books]) |
        "The totals had changed before \([range(1; length) as $i | select(.[$i] != .[$i - 1])] | length + 1) of the kills.")' \
    "$work/audits.json"

admin restore "$work/early.sqlite" >/dev/null
! audit >"$work/audit.json" 2>/dev/null || die "the audit passed a store that had gone back to the start"
jq -r '"As a control, the store was set back to the start, and the audit found \(.faults | length) faults."' "$work/audit.json"
