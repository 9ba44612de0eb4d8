#!/usr/bin/env bash
# Runs the benchmarks, each after the peers' scripts that it is compared with. The peers' figures
# reach it as environment variables (see tests/support/bench.h). `./run bench` calls this.
set -euo pipefail
cd "$(dirname "$0")/../.."
peers=../shared/peers

# The peers that each benchmark needs, as "script arguments", separated by commas.
declare -A needs=(
    [simulation]='torcs-sim.sh 8 20'
    [snapshots]='stk-server.sh 16'
    [server]='stk-server.sh 16'
    [recordings]='stk-replay.sh'
    [game_frames]='stk-fps.sh high,stk-fps.sh shadows,torcs-fps.sh,stk-fps.sh low'
)
declare -A measured

measure_peer() { # "SCRIPT ARGUMENT..."
    local command key value
    [[ -z ${measured[$1]:-} ]] || return 0
    measured[$1]=1
    read -ra command <<<"$1"
    if [[ ! -r $peers/${command[0]} || ! -x /usr/games/torcs || ! -x /usr/games/supertuxkart ]] ||
        ((EUID != 0)); then
        echo "Not measuring $1: that takes root, $peers, torcs, supertuxkart, tcpdump and time."
        return
    fi
    echo "Measuring $1" >&2
    while IFS='=' read -r key value; do
        [[ ! $key =~ ^[A-Za-z0-9_]+$ ]] || export "PEER_$key=$value"
    done < <(bash "$peers/${command[0]}" "${command[@]:1}" || true)
}

names=("$@")
((${#names[@]})) || mapfile -t names < <(find tests/bench -name '*.c' -printf '%P\n' |
    sed 's/\.c$//; s,/,_,' | sort)
status=0
for name in "${names[@]}"; do
    printf '\n== %s\n' "$name"
    IFS=, read -ra scripts <<<"${needs[$name]:-}"
    for script in "${scripts[@]}"; do measure_peer "$script"; done
    "build/tests/bench_$name" || status=1
done
exit $status
