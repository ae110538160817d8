"""A router's side of NAT-PMP (RFC 6886), for scripts/test-nat.sh. It forwards a UDP port from 40000 higher.

Usage: nat-pmp.py LAN_ADDRESS PUBLIC_ADDRESS
"""

import socket
import struct
import subprocess
import sys

ADDRESS, MAP_UDP, REPLY = 0, 1, 128
UNSUPPORTED_VERSION = 1


def forward(port: int, machine: str, lifetime: int) -> int:
    outer = (port + 40_000) % 65_536
    subprocess.run(["nft", "flush chain ip home inward"], check=True)
    if lifetime:
        subprocess.run(["nft", f"add rule ip home inward iifname wan udp dport {outer} dnat to {machine}:{port}"], check=True)
    print("mapped" if lifetime else "released", port, flush=True)
    return outer if lifetime else 0


def answer(request: bytes, machine: str, public: str) -> bytes:
    if request == bytes([0, ADDRESS]):
        return struct.pack("!BBHI", 0, REPLY + ADDRESS, 0, 1) + socket.inet_aton(public)
    if len(request) == 12 and request[:2] == bytes([0, MAP_UDP]):
        port, _, lifetime = struct.unpack("!HHI", request[4:])
        return struct.pack("!BBHIHHI", 0, REPLY + MAP_UDP, 0, 1, port, forward(port, machine, lifetime), lifetime)
    return struct.pack("!BBHI", 0, REPLY, UNSUPPORTED_VERSION, 1)


def main(lan: str, public: str) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as router:
        router.bind((lan, 5351))
        router.settimeout(120)
        print("listening", flush=True)
        while True:
            request, (machine, port) = router.recvfrom(1100)
            router.sendto(answer(request, machine, public), (machine, port))


if __name__ == "__main__":
    main(*sys.argv[1:])
