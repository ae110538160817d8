# shellcheck shell=bash
# A small Internet of network namespaces, with homes behind routers. Source it as root, inside new network and mount
# namespaces: those are the Internet, and all that is made here goes with them.

# Public addresses are $PUBLIC.N, and the machines of home N are at 192.168.N.2 and up.
PUBLIC=198.51.100
# With no IPv6 and no snooping bridges, nothing but the program that is tested sends a packet.
NO_IPV6='echo 1 >/proc/sys/net/ipv6/conf/default/disable_ipv6'

lay_internet() {
    mount -t tmpfs none /run
    ip link set lo up
    sh -c "$NO_IPV6" 2>/dev/null || true
    ip link add internet type bridge mcast_snooping 0
    ip link set internet up
}

# Makes the namespace $1.
machine() {
    ip netns add "$1"
    ip netns exec "$1" sh -c "$NO_IPV6" 2>/dev/null || true
    ip -n "$1" link set lo up
}

# Makes the machine $1 with the public address number $2. What it sends to nowhere leaves it too, to be seen.
public_host() {
    machine "$1"
    ip link add "to-$1" type veth peer name wan netns "$1"
    ip link set "to-$1" master internet up
    ip -n "$1" address add "$PUBLIC.$2/24" dev wan
    ip -n "$1" link set wan up
    ip -n "$1" route add default via "$PUBLIC.254"
    ip -n "$1" neighbour add "$PUBLIC.254" lladdr 02:00:00:00:00:fe dev wan
}

# Makes home number $1. Its router keeps ports if $2 is `preserving`, and picks one at random for each destination if it is
# `randomising`. It lets in only replies, and has no hairpin. The rest of the arguments are its machines.
home() {
    local router="router$1" name number=2 flags=""
    [[ "$2" == preserving ]] || flags=fully-random
    public_host "$router" "$1"
    ip -n "$router" link add lan type bridge mcast_snooping 0
    ip -n "$router" address add "192.168.$1.1/24" dev lan
    ip -n "$router" link set lan up
    ip netns exec "$router" sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
    ip netns exec "$router" nft -f - <<RULES
table ip home {
    chain inward { type nat hook prerouting priority dstnat; }
    chain outward { type nat hook postrouting priority srcnat; oifname "wan" masquerade $flags; }
    chain own { type filter hook input priority filter; iifname "wan" drop; }
    chain through { type filter hook forward priority filter; iifname "wan" ct state new ct status & dnat == 0 drop; }
}
RULES
    for name in "${@:3}"; do
        machine "$name"
        ip -n "$router" link add "to-$name" type veth peer name eth netns "$name"
        ip -n "$router" link set "to-$name" master lan up
        ip -n "$name" address add "192.168.$1.$((number++))/24" dev eth
        ip -n "$name" link set eth up
        ip -n "$name" route add default via "192.168.$1.1"
    done
}
