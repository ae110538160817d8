#!/usr/bin/env bash
# Checks that a sweep gives the same bytes on a real Slurm as on this machine. Run it as `./run test-slurm`.
#
#   scripts/slurm.sh scripts/test-slurm.sh BINARY
set -euo pipefail
binary="$(readlink -f "$1")"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "test-slurm: $*" >&2
    tail -n 20 log ./*/slurm/logs/*.log >&2 || true
    exit 1
}

await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

finished() { find "$1" -name summary.json 2>/dev/null | wc -l; }
has_finished() { (($(finished "$1") > 0)); }
is_empty() { [[ -z "$(squeue --noheader)" ]]; }
is_submitted() { grep -q Submitted log; }
same() { diff -r -x timing.json -x slurm here "$1" >log || fail "$1 differs from the local sweep"; }

printf '0 40 90\n40 0 60\n90 60 0\n' >"it's.txt"
cat >grid.toml <<'END'
seeds = 2
[set]
players = 6
warmup = "1s"
duration = "2s"
latency = "it's.txt"
[grid]
net = ["server", "mesh"]
END
"$binary" sweep grid.toml --out here >log 2>&1 || fail "the local sweep failed"

echo "A refusal is passed on"
! "$binary" sweep grid.toml --out refused --slurm --slurm-option "-p nowhere" >log 2>&1 || fail "it did not fail"
grep -q "sbatch refused.*partition" log || fail "it did not say why"

echo "Ctrl-C cancels what is left, and the same command does only that"
out="there's 100% \$(odd) here"
"$binary" sweep grid.toml --out "$out" --slurm --slurm-option --hold >log 2>&1 &
sweep=$!
await is_submitted
scontrol release "$(squeue --noheader --array --format=%i | sed -n 1p)"
await has_finished "$out"
kill -INT $sweep
! wait $sweep || fail "an interrupted sweep must not succeed"
grep -q "partial, with 1 of 4 runs" log && [[ -f "$out/report.html" ]] || fail "there is no partial report"
await is_empty
"$binary" sweep grid.toml --out "$out" --slurm >log 2>&1 || fail "the sweep did not resume"
grep -q "Submitted 3 runs" log || fail "it did not submit just the unfinished runs"
same "$out"

echo "With --no-wait, a last job writes the report"
"$binary" sweep grid.toml --out later --slurm --no-wait --slurm-option --hold >log 2>&1 || fail "nothing was submitted"
[[ -f later/slurm/array-2.sh ]] || fail "four runs must take two arrays; set MAX_ARRAY_SIZE=3"
! "$binary" sweep grid.toml --out later >log 2>&1 || fail "a local sweep ran beside the jobs"
scontrol release "$(squeue --noheader --format=%F | sort -u | paste -sd,)"
await is_empty
same later
echo "Slurm gives the same bytes"
