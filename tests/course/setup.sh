#!/bin/sh
# Set-up, with a stand-in for pip that needs no network.
# shellcheck source=tests/course/support.sh
. "$(dirname "$0")/support.sh"
link_utilities
mkdir -p checkout/common
cp "$root/course" checkout/
cp -R "$root/common/course" "$root/common/host" checkout/common/

# That copy, where set-up can do no harm, with only bin/ on PATH.
bare_course() {
    env -u COURSE_BUILD_DIR PATH="$scratch/bin" SHELL="$scratch/bin/sh" checkout/course "$@"
}

exits 1 bare_course shell -c true
says err 'sudo apt install g++'
exits 0 env COURSE_BUILD_DIR=checkout/build "$root/course" --help # which compiles the runner
exits 1 bare_course shell -c true
says err 'sudo apt install python3-pip'
[ "$(wc -l <err)" -eq 1 ] || fail "a missing Python takes more than a line"

stand_in packages/nvidia/cu13/bin/nvcc 'echo release 13.0, V13.0.88'
stand_in packages/cmake/data/bin/cmake 'echo cmake version 4.1.2'
stand_in packages/bin/ninja 'echo 1.13.0'
mkdir packages/nvidia/cu13/lib
ln -s "$(command -v cp)" bin/
# shellcheck disable=SC2016 # The stand-in expands these.
stand_in bin/python3 '
    case "$*" in *" install "*) ;; *) exit 0 ;; esac
    while [ "$1" != --target ]; do shift; done
    echo "$3" >>installs
    [ ! -e "$2" ] && cp -R packages "$2" && [ ! -e network-is-down ]'

# An install that stops half-way is done again.
touch network-is-down
exits 1 bare_course shell -c true
says err 'MB to download'
says err 'could not install nvcc'
rm network-is-down installs

# Two commands at once install each missing tool once. A usable tool on PATH is kept.
stand_in bin/cmake 'echo cmake version 3.22.1'
stand_in bin/ninja 'echo 1.11.1'
bare_course shell -c true 2>first &
exits 0 bare_course shell -c true
wait $! || fail "the first of two commands failed: $(cat first)"
cat first >>err
says err 'the cmake on PATH is too old'
exits 0 cat installs
prints "$(printf 'nvidia-cuda-nvcc==13.0.88\ncmake==4.1.2')"

# A new C library makes that nvcc too old, even on PATH.
stand_in bin/ldd 'echo "ldd (GNU libc) 2.42"'
stand_in bin/nvcc 'echo release 13.0, V13.0.88'
exits 0 bare_course shell -c true
says installs nvidia-cuda-nvcc==13.5
rm bin/ldd bin/nvcc

# After that it needs no pip, and says nothing.
rm bin/python3
exits 0 bare_course shell -c 'nvcc --version; cmake --version; ninja --version'
prints "$(printf 'release 13.0, V13.0.88\ncmake version 4.1.2\n1.11.1')"
[ ! -s err ] || fail "set-up spoke with nothing to do"

unset CMAKE_GENERATOR CTEST_NO_TESTS_ACTION
# shellcheck disable=SC2016 # The inner shell expands these.
exits 0 bare_course shell -c 'echo $CMAKE_GENERATOR $CTEST_NO_TESTS_ACTION'
prints 'Ninja error'
