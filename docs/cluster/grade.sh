#!/bin/sh
# Submits a job array that grades a class, and a job that then merges its parts into FOLDER/marks.
# Usage, from the course's root: sh docs/cluster/grade.sh PARTS FOLDER [OPTIONS] DIR...
set -eu
[ $# -ge 3 ] || { sed -n '3s/^# //p' "$0" >&2 && exit 2; }
parts=$1
export FOLDER="$2"
shift 2

# This finds a wrong option now, and builds what every part needs.
./course grade --dry-run "$@"
mkdir -- "$FOLDER"
echo "*" >"$FOLDER/.gitignore" # The logs have names and marks.

# A --seed among the options comes later, and so replaces this one.
seed=$(shuf -i 1000000000-4000000000 -n 1)
array=$(sbatch --parsable --export=ALL --array="1-$parts" --output="$FOLDER/part-%a.log" \
    docs/cluster/grade-part.sh "$parts" "$FOLDER" --seed "$seed" "$@")
echo "Submitted job array $array"

# Not afterok: a part also fails when one student could not be marked. The merge reports a gap.
# shellcheck disable=SC2016 # The job's shell expands it.
sbatch --export=ALL --job-name=merge --dependency="afterany:${array%;*}" --mem=1G --time=10 \
    --output="$FOLDER/merge.log" \
    --wrap='./course grade --merge --out "$FOLDER/marks" "$FOLDER"/parts/*'
