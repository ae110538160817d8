#!/usr/bin/env bash
# One host with many busy links over the loopback: on its own socket, through punched holes, and through a relay.
set -euo pipefail
players=50 seconds=30
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
features=(-p beltfire-net-quic --features relays --example busy)
begin "$@"

echo "$players links for $seconds s, with 60 datagrams a second each way, on $(nproc) cores"
for bytes in 100 1100; do
    echo "Of $bytes bytes"
    "$binary" "$players" 60 "$bytes" "$seconds"
done
