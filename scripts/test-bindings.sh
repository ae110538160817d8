#!/usr/bin/env bash
# Builds the examples in C and C#, and has them meet a Rust peer on the loopback. Run it as `./run test-bindings`.
#
#   scripts/test-bindings.sh FOLDER    which has the library, and examples/guest
set -euo pipefail
built="$(cd "$1" && pwd)" root="$(cd "$(dirname "$0")/.." && pwd)" work="$(mktemp -d)"
trap 'jobs -p | xargs kill 2>/dev/null || true; rm -rf "$work"' EXIT
export LD_LIBRARY_PATH="$built" DYLD_LIBRARY_PATH="$built"
cd "$work"

fail() {
    echo "test-bindings: $*" >&2
    tail -n 20 ./*.out >&2 || true
    exit 1
}

header="$root/crates/net-c/include"
cc -std=c99 -Wall -Wextra -Werror -pedantic -I "$header" "$root/bindings/c/guest.c" -L "$built" -lbeltfire_net_c -o guest
c++ -Wall -Werror -fsyntax-only -x c++ "$header/beltfire.h"
mcs -warnaserror -langversion:6 -target:library -out:Beltfire.dll "$root"/bindings/csharp/Beltfire/*.cs
mcs -warnaserror -r:Beltfire.dll -out:Guest.exe "$root/bindings/csharp/Guest.cs"
calls() { grep -oE 'beltfire_[a-z_]+\(' "$1" | sort -u; }
diff <(calls "$header/beltfire.h") <(calls "$root/bindings/csharp/Beltfire/Native.cs") || fail "the binding and the header differ"

"$built/examples/guest" 3 >Rust.out 2>&1 &
guests=($!)
until grep -qs '^join with' Rust.out; do
    kill -0 "${guests[0]}" 2>/dev/null || fail "the Rust peer did not start"
    sleep 0.1
done
settings="$(sed -n 's/^join with: //p' Rust.out)"

# A failure reaches each language with its cause.
./guest 3 "$settings scale=7" >refusal.out 2>&1 && fail "C joined with another scale"
mono Guest.exe 3 "net=warp" >>refusal.out 2>&1 && fail "C# started an unknown overlay"
grep -q '^error -3: .*scale 7' refusal.out || fail "C was not told why"
grep -q '^error Settings: .*warp' refusal.out || fail "C# was not told why"

./guest 3 "$settings" >C.out 2>&1 &
guests+=($!)
mono Guest.exe 3 "$settings" >'C#.out' 2>&1 &
guests+=($!)
for guest in "${guests[@]}"; do wait "$guest" || fail "a guest failed"; done

# Each walks along a line of its own. The overlay rounds a position by a few units.
for hearer in Rust C 'C#'; do
    for guest in Rust:100 C:-200 'C#:300'; do
        name="${guest%:*}"
        grep '^book: ' "$hearer.out" | grep -qF "[$name]" || fail "$hearer's book lacks $name"
        [[ "$name" != "$hearer" ]] || continue
        awk -v name="$name" -v z="${guest#*:}" '$1 == name && $2 == "moves" && $5 ^ 2 < 25 && ($6 - z) ^ 2 < 25 { seen = 1 }
            END { exit !seen }' "$hearer.out" || fail "$hearer did not see $name move"
        grep -qxF "team: hello from $name" "$hearer.out" || fail "$hearer did not hear $name"
    done
done
echo "test-bindings: Rust, C and C# exchanged positions, team messages and an object"
