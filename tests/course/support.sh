# shellcheck shell=sh
# For these tests: a scratch folder with a space in its name, assertions, and stand-in programs.
set -eu

export root="$1"
scratch=$(mktemp -d "${TMPDIR:-$2}/course test.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
: >out
: >err

fail() {
    printf 'failed: %s\n--- standard output\n%s\n--- standard error\n%s\n' \
        "$*" "$(cat out)" "$(cat err)"
    exit 1
}

# exits STATUS COMMAND...: leaves what it printed in the files out and err.
exits() {
    expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$expected" ] || fail "$* exited with $status, not $expected"
}

# says FILE TEXT
says() {
    grep -Fq -- "$2" "$1" || fail "$1 lacks: $2"
}

# prints TEXT: that is all of standard output.
prints() {
    [ "$(cat out)" = "$1" ] || fail "the output is not: $1"
}

# save_two_letters FILE: an array of the bytes A and Z.
save_two_letters() {
    printf '\223NUMPY\1\0\067\0%s\nAZ' "{'descr': '|u1', 'fortran_order': False, 'shape':(2,)}" >"$1"
}

# stand_in PATH SCRIPT
stand_in() {
    mkdir -p "$(dirname "$1")"
    rm -f "$1"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# Fills bin/ with the system's small utilities alone: no compiler, Python or build tool.
link_utilities() {
    mkdir -p bin
    for utility in sh basename cat chmod cksum dirname flock grep ln mkdir mv nproc readlink rm sed uname; do
        ln -s "$(command -v "$utility")" bin/
    done
}
