#!/bin/sh
# Under any of its names, standard output receives the array and nothing else.
# shellcheck source=tests/course/support.sh
. "$(dirname "$0")/../course/support.sh"
program=$2/solutions/libcompact/select/compact-select
save_two_letters in.npy
keep_z() {
    "$program" in.npy 'x>70' "$@"
}
exits 0 keep_z -o expected.npy

for name in - /dev/stdout /dev/fd/1; do
    exits 0 keep_z -o "$name"
    cmp out expected.npy || fail "-o $name spoils a redirected file"
    says err 'kept 1 of 2'
    keep_z -o "$name" 2>err | cmp - expected.npy || fail "-o $name spoils a pipe"
done

keep_z -o /dev/stdout >>out 2>err
cat expected.npy expected.npy | cmp - out || fail "appending loses what the file held"

keep_z -o /dev/null >/dev/null 2>err
! grep kept err || fail "a silenced run prints its count"

! keep_z -o - >/dev/full 2>err || fail "a full disk goes unreported"
says err 'cannot write to standard output'
