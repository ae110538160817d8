#!/usr/bin/env bash
# The real game in a window under Xvfb, at 1280x720 and the low preset: the wait for the menu, frames a second in a
# crowded fight, in the usual match, in a cavern and on a planet, and draw calls against ships and asteroids.
#
# A bot flies the pilot's ship. In the crowd, everyone fights over one point, and weak shots keep them there.
set -euo pipefail
players=130 seconds=60
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
features=()
command -v Xvfb >/dev/null || die "it needs Xvfb"
begin "$@"

# Seconds of the match that it takes the ships to meet.
GATHER=25
CROWD=100

export XDG_CONFIG_HOME="$work/config" XDG_DATA_HOME="$work/data" XDG_CACHE_HOME="$work/cache" XDG_RUNTIME_DIR="$work"
unset WAYLAND_DISPLAY WAYLAND_SOCKET
# It listens only in this namespace, so it cannot take the place of the desktop's server.
Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -nolisten unix >"$work/display" 2>"$work/xvfb.log" &
await $! "$work/display" "[0-9]"
DISPLAY=":$(cat "$work/display")"
export DISPLAY

# Runs the game with the arguments after $2 until a line of its telemetry, the file $1, passes the jq test $2.
fly() {
    local file="$work/$1" test="$2"
    shift 2
    "$binary" "$@" --size 1280x720 --quality low --telemetry "$file" >"$work/game.log" 2>&1 &
    local game=$!
    await "$game" "$file" "{"
    # The last line may be half written.
    until tail -n 2 "$file" | head -n 1 | jq -e "$test" >/dev/null 2>&1; do
        kill -0 "$game" 2>/dev/null || die "$(cat "$work/game.log")"
        sleep 2
    done
    kill "$game"
    wait "$game" || true
}

for cache in cold warm; do
    fly menu '.drawn.rocks > 0'
    jq -rs --arg cache "$cache" '"Menu, \($cache) shader cache: first frame after \(.[0].first_menu_s * 100 | round / 100) s, " +
        "with the battle behind it after \(map(select(.drawn.rocks > 0))[0].wall_s * 100 | round / 100) s"' "$work/menu"
    rm "$work/menu"
done

fly crowd ".time_s > $GATHER + $seconds" play --autopilot --seed 11 --bots "$((players - 1))" --set extent=1km --set shot_damage=1
fly usual ".time_s > $GATHER + $seconds / 2" play --autopilot --seed 11
fly cavern ".time_s > $GATHER + $seconds / 2" play --autopilot --seed 11 --mode cavern --bots 7
fly planet ".time_s > $GATHER + $seconds" play --autopilot --seed 11 --mode planets

for run in crowd usual cavern planet; do
    jq -c --arg run "$run" '{run: $run, time_s, wall_s, in_range: (.ships | length)} + .drawn' "$work/$run" |
        jq -cs --argjson from "$GATHER" '. as $all | range(1; length) | $all[.] + {ms: (($all[.].wall_s - $all[. - 1].wall_s) * 1000)}
            | select(.time_s >= $from)'
done >"$work/frames"

jq -rs --argjson crowd "$CROWD" '
    def mean(f): map(f) | add / length;
    def at(share; f): map(f) | sort | .[(length - 1) * share | round];
    def span(f): "\(map(f) | min)-\(map(f) | max)";
    def pace($name): if length == 0 then [$name, 0] else
        [$name, length, (10000 / mean(.ms) | round / 10), (at(0.99; .ms) | round), (mean(.in_range) | round),
            (mean(.ships) | round), (mean(.rocks) | round), (at(0.5; .size) | join("x"))] end;
    def calls($name; f; $step): [], [$name, "frames", "draw calls", "mean", "triangles"],
        (group_by(f / $step | floor)[] | [span(f), length, span(.draw_calls), (mean(.draw_calls) | round), (mean(.triangles) | round)]);
    [], ["Frames of", "frames", "fps", "p99 ms", "in range", "on screen", "asteroids", "scene"],
    (map(select(.run == "crowd")) | pace("the crowd"),
        (map(select(.in_range >= $crowd)) | pace("  \($crowd)+ ships in range")),
        (map(select(.ships >= $crowd)) | pace("  \($crowd)+ ships on screen"))),
    (map(select(.run == "usual")) | pace("the usual match")),
    (map(select(.run == "cavern")) | pace("a cavern of 8")),
    (map(select(.run == "planet")) | pace("the capital")),
    (map(select(.run == "crowd" or .run == "usual")) | calls("Ships on screen"; .ships; 25), calls("Asteroids on screen"; .rocks; 150))
    | @tsv' "$work/frames" |
    awk -F '\t' '{ printf "%-24s", $1; for (i = 2; i <= NF; i++) printf "%11s", $i; print "" }'
