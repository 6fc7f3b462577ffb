# shellcheck shell=sh
# Building the project in consumer/, and holding its programs to what compact-select keeps.
# shellcheck source=tests/course/support.sh
. "$(dirname "$0")/../course/support.sh"

# build_consumer CMAKE_OPTION...
build_consumer() {
    cp -R "$root/tests/package/consumer" .
    exits 0 "${CMAKE:?}" -S consumer -B built -DSIMULATOR="${SIMULATOR:?}" "$@"
    exits 0 "$CMAKE" --build built
}

# Prints what follows an .npy file's header, which ends at its first line feed.
elements_of() {
    tail -n +2 "$1"
}

# check_consumer COMPACT_SELECT
check_consumer() {
    elements_of "${FOLDER:?}/${FILE:?}" >values
    exits 0 "$1" "$FOLDER/$FILE" 'x>60' -o kept.npy
    programs=heavy-sim
    grep -q 'ran on the simulator' out || programs="$programs heavy heavy-shared"
    elements_of kept.npy >expected
    [ -s expected ] || fail "nothing was kept"
    for program in $programs; do
        "built/$program" <values >kept || fail "$program failed"
        cmp kept expected || fail "$program kept other values"
        echo "$program kept $(($(wc -c <kept) / 4)) values of $FILE"
    done
}
