#!/usr/bin/env bash
# Runs the named benchmarks, or all of them. `./run bench` calls this.
set -euo pipefail
cd "$(dirname "$0")/../.."

names=("$@")
((${#names[@]})) || mapfile -t names < <(find tests/bench -name '*.c' -printf '%P\n' |
    sed 's/\.c$//; s,/,_,' | sort)
status=0
for name in "${names[@]}"; do
    printf '\n== %s\n' "$name"
    "build/tests/bench_$name" || status=1
done
exit $status
