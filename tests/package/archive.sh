#!/bin/sh
# The CPack archive, unpacked in another place: its program, its CMake package and its headers.
# shellcheck source=tests/package/consumer.sh
. "$(dirname "$0")/consumer.sh"

exits 0 "${CPACK:?}" --config "$2/CPackConfig.cmake" -B "$scratch/packed"
tar -xzf packed/libcompact-*.tar.gz
mv libcompact-* prefix
! grep -rIlF "$root" prefix || fail "the archive refers to the checkout"

# Where there is a GPU, the first round runs on it, and the second hides it.
# shellcheck disable=SC2086 # The first round adds no word.
for hiding in '' 'COURSE_BACKEND= CUDA_VISIBLE_DEVICES='; do
    exits 0 env $hiding "$CMAKE" -DPROGRAM="$scratch/prefix/bin/compact-select" -DFILE="$FILE" \
        -DFOLDER="$FOLDER" -DTABLE="$root/tests/select/${TABLE:?}" -P "$root/tests/select/cases.cmake"
    cat out
done
says out 'ran on the simulator'

build_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix"
check_consumer prefix/bin/compact-select

# The shared library brings all that it needs, and keeps its CUDA runtime to itself.
exits 0 python3 -c '
import ctypes, sys
library = ctypes.CDLL(sys.argv[1])
library.compact_status_message.restype = ctypes.c_char_p
print(library.compact_status_message(1).decode(), hasattr(library, "cudaMalloc"))
' "$PWD"/prefix/lib*/libcompact.so.0
says out 'is NULL False'

cat >predicate.cu <<'END'
#include <compact/compact.cuh>
struct IsOdd { __device__ bool operator()(int x) const { return x & 1; } };
CompactStatus odd(CompactWorkspace work, const int *items, uint64_t n, CompactOutput out)
{
    return compact_select_if(work, items, n, IsOdd{}, out);
}
END
exits 0 "${CUDACXX:?}" -std=c++17 -arch=compute_75 -I prefix/include -ptx predicate.cu

# On sm_120 the older form of a bulk copy becomes a call, of a function with the copy's name.
if "$CUDACXX" --list-gpu-code | grep -qx sm_120; then
    exits 0 "$CUDACXX" -std=c++17 -arch=sm_120 -I prefix/include -cubin predicate.cu
    ! grep -q cp_async_bulk predicate.cubin || fail "a bulk copy compiles to a call on sm_120"
fi
