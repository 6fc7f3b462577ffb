#!/bin/sh
# Usage: tests/sim/sanitize.sh BUILD_FOLDER
# On a GPU, after building the target `measure-sim`: prints what becomes of each faulty program in
# a plain run, under compute-sanitizer's four tools, and on the simulator, as a Markdown table.
# It fails if a mended twin is not right on the GPU.
set -eu
programs=${1:?the build folder is needed}/tests/sim
rows=$(mktemp -d)
trap 'rm -rf "$rows"' EXIT

plain_run() {
    status=0
    output=$(timeout 10 "$1" faulty 2>&1) || status=$?
    case $status in
    0) echo passes ;;
    124) echo hangs ;;
    139) echo crashes ;;
    *) echo "$output" | sed -n '$s/.*: \(cudaError.*\)/\1/; $p' ;;
    esac
}

objecting_tools() {
    for tool in memcheck racecheck synccheck initcheck; do
        # Only its own diagnoses count, and not its echo of an error that the program saw anyway.
        timeout 15 compute-sanitizer --tool $tool --report-api-errors no "$1" faulty 2>&1 |
            grep -Eq 'ERROR SUMMARY: [1-9]|RACECHECK SUMMARY: [1-9]' && echo $tool
    done | paste -sd ' ' | sed 's/^$/nothing/; s/ /, /g'
}

row() {
    program=$programs/fault-$(basename -- "$1" .cu)
    plain=$(plain_run "$program-gpu")
    tools="not run"
    [ "$plain" = hangs ] || tools=$(objecting_tools "$program-gpu")
    [ "$("$program-gpu" mended 2>&1)" = "right result" ] || echo "$1" >>"$rows/.wrong"
    # shellcheck disable=SC2046 # An option, or no word at all.
    found=$(env $(sed -n 's|^// with: ||p' "$1") "$program-sim" faulty 2>&1 | sed -n '1s/^[^ ]*:[0-9]*: \([a-z ]*\): .*/\1/p')
    echo "| $(sed -n '1s|^// ||p' "$1") | $plain | $tools | ${found:-nothing} |"
}

# Eight at a time: more would wait so long for the GPU that they seemed to hang.
started=0
for source in "$(dirname -- "$0")"/faults/*.cu; do
    row "$source" >"$rows/$(basename -- "$source")" &
    started=$((started + 1))
    [ $((started % 8)) -ne 0 ] || wait
done
wait
echo '| Mistake | Plain run | compute-sanitizer | Simulator |'
echo '|---|---|---|---|'
cat "$rows"/*
[ ! -e "$rows/.wrong" ] || { sed 's/$/: the mended twin is wrong/' "$rows/.wrong" >&2 && exit 1; }
