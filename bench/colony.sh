#!/usr/bin/env bash
# A swarm of colonists in a world with $PIECES pieces of buildings: the server's ticks, and what a joining player is sent.
# Measuring starts once two in three bots are on the colonies (they go back to trade), or after $SETTLE seconds.
set -euo pipefail
players=200 seconds=60 pieces="${PIECES:-100000}" settle="${SETTLE:-600}" visitors=8
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
begin "$@"
[[ "$pieces $settle" =~ ^[0-9]+\ [0-9]+$ ]] || die "PIECES and SETTLE take whole numbers"

admin() { "$binary" admin --data "$work/data" "$@" --json; }

# Starts the server on the world as it is. Its tick times count from here.
start() { resume 127.0.0.1 1 --mode planets --set "planets.pieces=$pieces" --set "max_players=$((players + visitors))"; }

# Starts $2 bots of the seed $1, with any further flags, and waits until they are measuring. Sets $swarm.
join() {
    rm -f "$work/swarm-$1.log"
    "$binary" swarm "$address" --seed "$1" --players "$2" --out "$work/swarm-$1" --force "${@:3}" \
        >/dev/null 2>"$work/swarm-$1.log" &
    swarm=$!
    await "$swarm" "$work/swarm-$1.log" Measuring
}

echo "$players bots for $seconds s among $pieces pieces, on $(nproc) cores"
start
echo "Server memory with nobody there: $(($(rss_kib) / 1024)) MiB"

# Newcomers start in the capital, where nobody builds. They play until they have moved out, and come back where they were.
join 2 "$visitors" --warmup 0s --duration 1d
capital="$(admin status | jq -r '.players[0].room')" first=$swarm started=$SECONDS
join 1 "$players" --warmup 0s --duration 1d
until admin status | jq -e --arg capital "$capital" '.players | 3 * (map(select(.room == $capital)) | length) <= length' \
    >/dev/null || ((SECONDS - started >= settle)); do
    sleep 2
done
echo "Settled for $((SECONDS - started)) s"
kill "$first" "$swarm" "$server"
wait

start
join 1 "$players" --warmup 5s --duration "$((seconds + 6))s"
crowd=$swarm started="$EPOCHREALTIME" first_cpu="$(cpu_ticks)"
admin status >"$work/before.json"
sleep "$((seconds / 2))"
join 2 "$visitors" --warmup 0s --duration 2s
wait "$swarm" || die "$(cat "$work/swarm-2.log")"
sleep "$(awk -v s="$started" -v now="$EPOCHREALTIME" -v all="$seconds" 'BEGIN { left = s + all - now; print (left > 0 ? left : 0) }')"
admin status >"$work/after.json"
elapsed="$(awk -v s="$started" -v now="$EPOCHREALTIME" 'BEGIN { print now - s }')" cpu=$(($(cpu_ticks) - first_cpu)) rss="$(rss_kib)"
swarm=$crowd
mv "$work/swarm-1.log" "$work/swarm.log"
ln -s swarm-1 "$work/swarm"
end_swarm
admin audit >"$work/audit.json" || die "$(cat "$work/audit.json")"

jq -r '"Bots by planet: " + (.players | group_by(.room) | map("\(.[0].room) \(length)") | join(", "))' "$work/after.json"
jq -r '.colonists | map(.pieces_known) | "Pieces around each bot: mean \(add / length | round), most \(max)"' "$work/swarm/swarm.json"
jq -rs --argjson s "$elapsed" '"Ticks a second: \((.[1].ticks - .[0].ticks) / $s * 10 | round / 10); " +
    "\(.[1].late_ticks - .[0].late_ticks) of \(.[1].ticks - .[0].ticks) ran late",
    (.[1].tick_ms | "Tick time since the server started: p50 \(.p50) ms, p95 \(.p95) ms, p99 \(.p99) ms, max \(.max) ms")' \
    "$work/before.json" "$work/after.json"
awk -v cpu="$cpu" -v hz="$(getconf CLK_TCK)" -v s="$elapsed" -v rss="$rss" \
    'BEGIN { printf "Server CPU: %.0f%% of one core; memory: %.0f MiB\n", 100 * cpu / hz / s, rss / 1024 }'
jq -r '.cost | "Bytes a second for each player: \(.upload_bytes_per_s.mean | round) up, \(.download_bytes_per_s.mean | round) down"' \
    "$work/swarm/swarm.json"
jq -r --slurpfile audit "$work/audit.json" '"Players who joined, in their first 2 s, of \($audit[0].pieces) pieces in the world:",
    (.colonists[] | "  \(.place): \(.pieces_known) pieces, \(.received_bytes) bytes")' "$work/swarm-2/swarm.json"
