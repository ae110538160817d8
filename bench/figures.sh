# shellcheck shell=bash disable=SC2154
# Simulated runs, and their figures beside their targets. It follows common.sh, and keeps the runs in $out.

# A share of the players, by the divisor $1.
fewer() {
    echo $((players / $1 > 4 ? players / $1 : 4))
}

# Plans the run $1, into the folder of that name in $out, with the arguments of `sim` that follow. One that is there stays.
plan_as() {
    [[ ! -f "$out/$1/summary.json" ]] || return 0
    printf '%q ' "$binary" sim "${@:2}" --threads 1 --out "$out/$1" --force >>"$work/plan"
    printf '\0' >>"$work/plan"
}

# Makes the planned runs, one on each core.
run_plan() {
    [[ -f "$work/plan" ]] || return 0
    xargs -0 -n 1 -P "$(nproc)" bash -c <"$work/plan" >/dev/null 2>"$work/sim.log" || die "$(grep -v '%$' "$work/sim.log")"
    rm "$work/plan"
}

# The jq expression $2 of the run $1.
figure() {
    jq -r "$2" "$out/$1/summary.json"
}

# Prints the label $1 and the value $2, and whether that is $3 (<= or >=) the target $4 if there is one.
show() {
    awk -v label="$1" -v value="$2" -v how="${3:-}" -v target="${4:-}" 'BEGIN {
        met = value != "null" && (how == "<=" ? value + 0 <= target + 0 : value + 0 >= target + 0)
        printf "  %-38s %10s", label, value == "null" ? "none" : sprintf(value + 0 < 100 ? "%.4g" : "%.0f", value)
        if (how != "") printf "   %s %-7s %s", how, target, met ? "met" : "MISSED"
        print ""
    }'
}

# The same for the jq expression $3 of the run $1.
row() {
    show "$2" "$(figure "$1" "$3")" "${@:4}"
}

# The recall and precision of the run $1 against the targets $2 and $3. They are of those who got a seat.
sight() {
    row "$1" recall .quality.recall ">=" "$2"
    row "$1" precision .quality.precision ">=" "$3"
    row "$1" "share that got a seat" .quality.joined ">=" 1
}

# Takes the file $1 of the flag $2, as the variable $3.
take_file() {
    [[ -f "$1" ]] || { echo "$2 takes a file" >&2 && exit 2; }
    export "$3=$(readlink -f "$1")"
}
