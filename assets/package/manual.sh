#!/usr/bin/env bash
# manual.sh PROGRAM SUMMARY VERSION OUT.6.gz
# Makes a manual page of the program's --help and of each of its commands', so that the page and the
# program cannot disagree.
set -euo pipefail
program=$1 summary=$2 version=$3 out=$4
name=$(basename "$program")
folder=$(dirname "$0")

help=$("$program" --help)
commands=()
if [[ $help == "Usage: $name COMMAND"* ]]; then
    mapfile -t commands < <(sed -n '/^Examples:/q; s/^  \([a-z][a-z]*\) .*/\1/p' <<<"$help")
fi

{
    printf '.TH %s 6 %s "Chicane %s" Games\n' "${name^^}" "$(date -u +%F)" "$version"
    printf '.nh\n.ad l\n.SH NAME\n%s \\- %s\n' "$name" "$summary"
    awk -f "$folder/manual.awk" <<<"$help"
    for command in "${commands[@]}"; do
        "$program" "$command" --help | awk -f "$folder/manual.awk" -v command="${command^^}"
    done
    cat "$folder/manual_end.6"
} | gzip -9n >"$out"
