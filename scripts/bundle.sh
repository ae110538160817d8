#!/usr/bin/env bash
# Packs a download as NAME.tar.gz: the game, its manual, man pages and completions, and the C library with its bindings.
#
#   scripts/bundle.sh FOLDER NAME    FOLDER has a build of beltfire and of beltfire-net-c
set -euo pipefail
built="$(cd "$1" && pwd)" root="$(cd "$(dirname "$0")/.." && pwd)" work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
out="$work/$2" binary="$built/beltfire"
[[ ! -f "$binary.exe" ]] || binary+=.exe
mkdir -p "$out/completions"
cp -R "$binary" "$root"/{README.md,LICENSE-*,docs,bindings} "$out"
cp "$root/crates/net-c/include/beltfire.h" "$out/bindings"
shopt -s nullglob
cp "$built"/*beltfire_net_c*.{so,dylib,dll,dll.lib,dll.a} "$out/bindings"
for library in "$out"/bindings/*.dylib; do
    # It would be looked for where it was built.
    install_name_tool -id "@rpath/${library##*/}" "$library"
    codesign --force --sign - "$library"
done
"$binary" man --out "$out/man"
for shell in bash zsh fish powershell; do "$binary" completions "$shell" >"$out/completions/beltfire.$shell"; done
tar -C "$work" -cz "$2" >"$2.tar.gz"
