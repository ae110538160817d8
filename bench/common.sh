# shellcheck shell=bash
# What the benchmarks share. Each runs in a network namespace of its own, so nothing leaves the machine.

# A benchmark that needs the window empties this.
features=(--no-default-features)

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Reads `[--players N] [--seconds N] [BINARY]`, builds the binary if neither that nor $BELTFIRE names one, and starts the
# script again inside a new namespace. After that, $players, $seconds, $binary and the scratch folder $work are set.
begin() {
    local usage="usage: $0 [--players N] [--seconds N] [BINARY]   (by default ${players:?} players for ${seconds:?} s)"
    binary="${BELTFIRE:-}"
    while (($#)); do
        case "$1" in
            --players | --seconds)
                [[ "${2:-}" =~ ^[1-9][0-9]{0,5}$ ]] || { echo "$1 takes a whole number" >&2 && exit 2; }
                printf -v "${1#--}" %s "$2"
                shift
                ;;
            -h | --help) echo "$usage" && exit ;;
            -*) echo "$usage" >&2 && exit 2 ;;
            *) binary="$1" ;;
        esac
        shift
    done
    if [[ -z "${BELTFIRE_BENCH_NAMESPACE:-}" || "$BELTFIRE_BENCH_NAMESPACE" == "$(readlink /proc/self/ns/net)" ]]; then
        local tool root=()
        for tool in unshare nsenter ip jq; do
            command -v "$tool" >/dev/null || die "it needs Linux, with util-linux, iproute2 and jq; $tool is missing"
        done
        [[ -n "$binary" ]] || binary="$(build)"
        [[ -f "$binary" && -x "$binary" ]] || { echo "$binary is not a program" >&2 && exit 2; }
        ((EUID == 0)) || root=(--map-root-user)
        BELTFIRE_BENCH_NAMESPACE="$(readlink /proc/self/ns/net)" exec unshare --net "${root[@]}" \
            bash "$0" --players "$players" --seconds "$seconds" "$(readlink -f "$binary")"
    fi
    ip link set lo up
    work="$(mktemp -d)"
    trap finish EXIT
    trap 'exit 130' INT TERM
}

# Takes the folder $1 of `--out`, as $BELTFIRE_BENCH_OUT.
keep_in() {
    [[ -n "$1" && ! -e "$1" ]] || { echo "--out takes a new folder" >&2 && exit 2; }
    export BELTFIRE_BENCH_OUT="$1"
}

build() {
    cargo build --manifest-path "$(dirname "$0")/../Cargo.toml" --locked --release "${features[@]}" \
        --message-format json-render-diagnostics | jq -r 'select(.executable) | .executable'
}

finish() {
    local job
    for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
    wait
    rm -rf "$work"
}

# Runs `belt-war` on the seeds from 1 to $1, each into the folder $2-SEED, with any further flags.
simulate() {
    seq "$1" | xargs -P "$(nproc)" -I {} "$binary" sim belt-war --players "$players" --duration "${seconds}s" --seed {} \
        --threads 1 --out "$work/$2-{}" --force "${@:3}" >/dev/null 2>"$work/sim.log" || die "$(cat "$work/sim.log")"
}

# Waits until the file $2 has a line that starts with $3, as long as the process $1 runs.
await() {
    until grep -qs "^$3" "$2"; do
        kill -0 "$1" 2>/dev/null || die "$(cat "$work"/*.log)"
        sleep 0.05
    done
}

# Starts a server on the address $1, with the seed $2, no bots of its own and a belt for the swarm, and with any
# further flags. Sets $server and $address.
serve() {
    rm -rf "$work/data"
    resume "$@"
}

# The same, on the data that the last one left.
resume() {
    rm -rf "$work"/{swarm,server.out,swarm.log}
    "$binary" serve --listen "$1:0" --data "$work/data" --bots 0 --seed "$2" --set "players=$players" \
        --set "max_players=$players" --set "max_per_address=$((players + 1))" "${@:3}" \
        >"$work/server.out" 2>"$work/server.log" &
    server=$!
    await "$server" "$work/server.out" "listening on"
    address="$(sed -n 's/^listening on //p' "$work/server.out")"
}

# The server's resident memory, and the processor time that it has used.
rss_kib() { awk '/^VmRSS/ { print $2 }' "/proc/$server/status"; }
cpu_ticks() { awk '{ sub(/.*\) /, ""); print $12 + $13 }' "/proc/$server/stat"; }

# Starts the swarm, behind any command that is given, and waits until it is measuring. Sets $swarm.
start_swarm() {
    "$@" "$binary" swarm "$address" --players "$players" --warmup 10s --duration "${seconds}s" --out "$work/swarm" \
        >/dev/null 2>"$work/swarm.log" &
    swarm=$!
    await "$swarm" "$work/swarm.log" Measuring
}

end_swarm() {
    wait "$swarm" || die "$(cat "$work/swarm.log")"
    jq -r '"Joined \(.joined), dropped \(.dropped); the swarm was busy \(.busy * 100 | round)% of the time",
        (.refusals + .drops | to_entries[] | "  \(.value): \(.key)")' "$work/swarm/swarm.json"
}
