#!/usr/bin/env bash
# Runs a command beside a real Slurm of one node, from Debian's packages, and gives the command's exit status.
#
#   scripts/slurm.sh beltfire sweep grid.toml --slurm
#
# The daemons and the command share a network namespace that has only a loopback. The configuration, the state and
# munge's key and socket are in a temporary folder, so a Slurm that the machine already has is not touched.
# MAX_ARRAY_SIZE sets Slurm's MaxArraySize.
set -euo pipefail
PATH="$PATH:/usr/sbin:/sbin"

die() {
    echo "slurm.sh: $*" >&2
    exit 1
}

# The packages would start system services, and enable them for the next boot. Neither is wanted.
install() {
    command -v apt-get >/dev/null || die "please install Slurm, munge and iproute2"
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "slurm.sh: installing with apt-get: $*" >&2
    # shellcheck disable=SC2016
    "${as_root[@]}" sh -ec '
        policy=/usr/sbin/policy-rc.d
        if [ ! -e $policy ]; then
            trap "rm -f $policy" EXIT
            trap "exit 1" INT TERM
            printf "#!/bin/sh\nexit 101\n" >$policy
            chmod +x $policy
        fi
        export DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o DPkg::Lock::Timeout=120 update || true
        apt-get -qq -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "$@"
        for package; do
            case $package in slurmctld | slurmd | munge) systemctl disable $package 2>/dev/null || true ;; esac
        done' sh "$@" >&2 || die "that failed; as root, run: apt-get install $*"
}

# Tries a command for up to 30 s.
await() {
    local deadline=$((SECONDS + 30))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

is_idle() { [[ "$(sinfo --noheader --format=%t)" == idle ]]; }
is_empty() { [[ -z "$(squeue --noheader)" ]]; }

stop() {
    trap '' INT TERM
    if [[ -n "$is_up" ]]; then
        scancel --partition=main || true
        await is_empty || true
    fi
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" 2>/dev/null || true
        wait "${daemons[i]}" || true
    done
    rm -rf "$home"
}

(($#)) || { echo "usage: $0 COMMAND [ARGUMENT..]" >&2 && exit 2; }

if [[ "${BELTFIRE_SLURM_PARENT:-}" != "$$" ]]; then
    missing=()
    for need in slurmctld:slurmctld slurmd:slurmd sbatch:slurm-client munged:munge ip:iproute2; do
        command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    ((${#missing[@]} == 0)) || install "${missing[@]}"
    ((EUID == 0)) || die "slurmd starts jobs only as root; run this with sudo"
    BELTFIRE_SLURM_PARENT=$$ exec unshare --net -- "$BASH" "$0" "$@"
fi

ip link set lo up
# Slurm resolves no address at all on a machine whose only one is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

home="$(mktemp -d /tmp/slurm.XXXXXX)" daemons=() is_up=
trap stop EXIT
trap 'exit 130' INT TERM
chmod 755 "$home"
mkdir "$home/state" "$home/spool"
(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")

export SLURM_CONF="$home/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=beltfire
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
MaxArraySize=${MAX_ARRAY_SIZE:-1001}
NodeName=node NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=$(awk '/^MemTotal/ { print int($2 / 1024) }' /proc/meminfo)
PartitionName=main Nodes=node Default=YES MaxTime=INFINITE State=UP
END

# In sessions of their own, so that Ctrl-C reaches the command while Slurm can still cancel its jobs.
daemon() {
    setsid "$@" >"$home/$1.out" 2>&1 </dev/null &
    daemons+=($!)
}
daemon munged --foreground --socket="$home/munge.socket" --key-file="$home/munge.key" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed"
await test -S "$home/munge.socket" || die "munged did not start: $(cat "$home/munged.out")"
daemon slurmctld -D
daemon slurmd -D -N node
await is_idle || die "Slurm did not start: $(tail -n 20 "$home"/*.out)"
is_up=yes

"$@"
