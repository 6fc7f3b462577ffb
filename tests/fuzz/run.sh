#!/bin/sh
# Usage: tests/fuzz/run.sh TARGET [SECONDS [SAMPLE_FOLDER | LIBFUZZER_OPTION]...]
# Fuzzes tests/fuzz/TARGET.c under sanitizers, by default for five minutes. It needs clang with
# libFuzzer. The corpus, and any input that fails, stay in build-dev/fuzz/TARGET/.
#
# A target's "Sources:" comments name the code under test, and "Options:" are for the compiler.
# TARGET.dict may list its keywords.
set -eu

root=$(dirname -- "$(readlink -f -- "$0")")/../..
target=${1-}
if [ ! -f "$root/tests/fuzz/$target.c" ]; then
    sed -n '2,4s/^# //p' "$0"
    case $target in -h | --help) exit 0 ;; *) exit 2 ;; esac
fi
seconds=${2:-300}
shift $(($# < 2 ? 1 : 2))
work=$root/build-dev/fuzz/$target
mkdir -p "$work/corpus"

# For code that includes CUDA's headers.
toolkit=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p')
(
    cd "$root"
    # shellcheck disable=SC2046 # The comments hold lists of patterns.
    "${CLANG:-clang}" -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -D_GNU_SOURCE -Icommon -Icommon/host -Icommon/sim -Isolutions/libcompact/include \
        -Isolutions/libcompact/select ${toolkit:+-isystem "$toolkit/include"} \
        -o "$work/fuzzer" "tests/fuzz/$target.c" \
        $(sed -En 's,^// (Sources|Options): ,,p' "tests/fuzz/$target.c")
)
[ ! -f "$root/tests/fuzz/$target.dict" ] || set -- -dict="$root/tests/fuzz/$target.dict" "$@"
exec "$work/fuzzer" -max_total_time="$seconds" -max_len=4096 -timeout=5 -malloc_limit_mb=64 \
    -artifact_prefix="$work/" "$work/corpus" "$@"
