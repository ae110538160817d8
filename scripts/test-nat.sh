#!/usr/bin/env bash
# Eight players in six homes finish a match on `flock` and on `server`, and reach nobody but the relay and each other.
# Run it as `./run test-nat`. It takes about two minutes, and all of it is inside namespaces of its own.
#
#   scripts/test-nat.sh BINARY
set -euo pipefail
binary="$(readlink -f "$1")" scripts="$(dirname "$(readlink -f "$0")")"
PATH="$PATH:/sbin:/usr/sbin"
if [[ -z "${BELTFIRE_NAT_OUTSIDE:-}" || "$BELTFIRE_NAT_OUTSIDE" == "$(readlink /proc/self/ns/net)" ]]; then
    BELTFIRE_NAT_OUTSIDE="$(readlink /proc/self/ns/net)" exec timeout 600 unshare --net --mount bash "$0" "$binary"
fi
# shellcheck source-path=SCRIPTDIR
source "$scripts/homes.sh"
work="$(mktemp -d)"
trap 'jobs -p | xargs -r kill 2>/dev/null || true; wait; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

MATCH=20s
PLAYERS=(ada ben cy dee eve fay gus hal)
lay_internet
public_host cheap 100
home 1 preserving ada ben
home 2 preserving cy
home 3 preserving dee
home 4 preserving eve
home 5 randomising fay gus
home 6 randomising hal

fail() {
    tail -n 8 ./*.log >&2 || true
    echo "test-nat: $*" >&2
    exit 1
}

await() {
    local deadline=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.2
    done
}

# Starts the binary on the machine $1, with its output in $2.log. Its id is then in $!.
start() { ip netns exec "$1" "$binary" "${@:3}" >"$2.log" 2>&1 & }
says() { grep -qsE "$2" "$1.log"; }
first() { await says "$1" "^$2: " && sed -n "s/^$2: //p" "$1.log" | head -n 1; }
stop() { kill "$@" && wait "$@"; }

# Keeps all that the machine $1 sends in $2.pcap.
capture() {
    ip netns exec "$1" tcpdump -Z root -n -U --immediate-mode -s 96 -i any -w "$2.pcap" 'ip or ip6' 2>"$2.tcpdump" &
    captures+=($!)
    await grep -qs listening "$2.tcpdump"
}

# Where the packets of the captures went, but for the relay's port and the UDP ports of the players' own machines and homes.
# Those are over 1023, and the routers' own addresses at home are not among them.
strangers() {
    local capture home players="dst host $PUBLIC.100"
    for home in {1..6}; do players+=" or dst host $PUBLIC.$home or dst host 192.168.$home.2 or dst host 192.168.$home.3"; done
    local relay="host $PUBLIC.100 and port 23582"
    # An ICMP error is a kernel's answer to a probe that found no socket.
    local named="($relay) or (udp and dst portrange 1024-65535 and ($players)) or icmp[icmptype] == icmp-unreach"
    for capture in "$@"; do
        tcpdump -Z root -n -q -r "$capture" "not ($named)" 2>/dev/null || echo "> unreadable"
    done | grep -oE '> [^ ]+' | sort | uniq -c || true
}

captures=()
for name in cheap "${PLAYERS[@]}"; do capture "$name" "$name"; done
start cheap relay peer --data relay --offer-relay --set "match_length=$MATCH"
relay_peer=$!
relay="$(first relay relay)" invite="$(first relay invite)"
[[ "$relay" == "$PUBLIC.100:23582" && "$invite" == *"@via:$relay" ]] || fail "the relay printed $relay and $invite"

echo "Eight peers on flock"
peers=()
for name in "${PLAYERS[@]}"; do
    start "$name" "peer-$name" peer --data "peer-$name" --fly --bootstrap "$invite"
    peers+=($!)
    await says "peer-$name" "in the match"
    # Each is invited by the one before.
    invite="$(first "peer-$name" invite)"
done
# The match that is on ends, and the next is theirs from its start.
await says peer-hal "match over"
whole=$(($(grep -m 1 -oP 'match over: number=\K\d+' peer-hal.log) + 1))
for name in "${PLAYERS[@]}"; do await says "peer-$name" "match over: number=$whole "; done
for name in "${PLAYERS[@]}"; do
    says "peer-$name" "playing: pilots=8" || fail "$name never had all eight in the match"
    ! says "peer-$name" "linked to nobody|WARN" || fail "$name had trouble"
    # A hole can be punched between two routers that keep ports, within a home, and to the cheap host.
    case "$name" in
        fay | gus) expected="direct=2 relayed=6" ;;
        hal) expected="direct=1 relayed=7" ;;
        *) expected="direct=5 relayed=3" ;;
    esac
    paths="$(grep -oP 'links: \K.*' "peer-$name.log" | tail -n 1)"
    echo "  $name: $paths; $(grep -o 'match over.*' "peer-$name.log" | tail -n 1)"
    [[ "$paths" == "$expected" ]] || fail "$name should have $expected"
done
(($(grep -ho 'match over.*' peer-*.log | sort -u | cut -d' ' -f3 | uniq -d | wc -l) == 0)) || fail "they disagree on a winner"
stop "${peers[@]}"

echo "Eight players on a server at ada's home"
start ada server serve --data server --via "$relay" --bots 0 --set "match_length=$MATCH"
server=$! invite="$(first server invite)" players=()
for name in "${PLAYERS[@]}"; do
    start "$name" "player-$name" swarm "$invite" --players 1 --warmup 2s --duration "$((${MATCH%s} + 5))s" --out "player-$name"
    players+=($!)
done
for player in "${players[@]}"; do wait "$player" || fail "a player failed"; done
for name in "${PLAYERS[@]}"; do
    [[ "$name" =~ fay|gus|hal ]] && relayed=1 || relayed=0
    jq -r --arg name "$name" '"  \($name): \(if .relayed_links > 0 then "relayed" else "direct" end), \(.rtt_ms.mean) ms"' "player-$name/swarm.json"
    jq -e ".joined == 1 and .dropped == 0 and .matches_finished >= 1 and .relayed_links == $relayed" \
        "player-$name/swarm.json" >/dev/null || fail "$name: $(jq -c 'del(.cost)' "player-$name/swarm.json")"
done
stop "$server"

echo "Who was reached"
stop "${captures[@]}"
packets="$(for capture in ./*.pcap; do tcpdump -Z root -n -q -r "$capture" 2>/dev/null; done | wc -l)"
((packets > 10000)) || fail "the captures have only $packets packets"
others="$(strangers ./*.pcap)"
[[ -z "$others" ]] || fail "packets went elsewhere: $others"
echo "  all $packets packets went to the relay or to a player"

echo "What a failure says, and port mapping"
refused() { ip netns exec hal "$binary" swarm "$2" --players 1 --duration 1s --out "$1" >"$1.log" 2>&1 && fail "$2 was joined"; says "$1" "$3"; }
refused gone "$invite" "the relay answered, but the host is not there" &
refusals=($!)
refused no-relay "${invite%:*}:23583" "the relay did not answer" &
refusals+=($!)
refused shut "$PUBLIC.2" "behind a home router.*through a relay" &
refusals+=($!)
captures=()
capture cy mapping
ip netns exec router2 python3 "$scripts/nat-pmp.py" 192.168.2.1 "$PUBLIC.2" >router.log 2>&1 &
await says router listening
start cy mapped serve --data mapped --bots 0 --port-mapping
server=$! invite="$(first mapped invite)"
[[ "$invite" == *"@$PUBLIC.2:63580" ]] || fail "the mapped invite is $invite"
ip netns exec hal "$binary" swarm "$invite" --players 1 --warmup 0s --duration 1s --out by-port >by-port.log 2>&1 || fail "the mapped port is shut"
for refusal in "${refusals[@]}"; do wait "$refusal" || fail "a failure gave no advice"; done
stop "$server" "$relay_peer" "${captures[@]}"
says router "released 23580" || fail "the port was not given back"
# This shows too that the captures can tell.
[[ "$(strangers mapping.pcap)" == *192.168.2.1.5351* ]] || fail "the capture missed the router's being asked"
echo "test-nat: passed"
