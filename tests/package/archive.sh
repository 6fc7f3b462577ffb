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

# A GPU of compute capability 8.x can compile the PTX that has cp.async.
for text in '.target sm_80' cp.async.cg; do
    grep -qaF "$text" prefix/lib*/libcompact.a || fail "the library has no '$text'"
done

# The header's own example is C++20, and the course's headers mean the same after the library's.
cat >predicate.cu <<END
#include <compact/compact.cuh>
#include <cuda_fp16.h>
#include "device/part.cuh"
#include "device/warp.cuh"
void example(void *d_scratch, cudaStream_t stream, float *d_in, uint64_t n, float *d_out,
             uint64_t capacity, uint64_t *d_count)
{
$(sed -n '1,/^#pragma/s|^///     ||p' prefix/include/compact/compact.h)
}
struct IsRising { __device__ bool operator()(__half2 x) { return x.x < x.y && warp_index() < WARP_SIZE; } };
CompactStatus rising(CompactWorkspace work, const __half2 *items, uint64_t n, CompactOutput out)
{
    return compact_select_if(work, items, n, IsRising{}, out);
}
END
grep -q 'compact_select(' predicate.cu || fail "compact.h has no example"
exits 0 env NVCC_APPEND_FLAGS= "${CUDACXX:?}" -std=c++20 -arch=compute_75 -I prefix/include \
    -I "$root/common" -ptx predicate.cu

# It defines no macro but the interface's own.
exits 0 grep -rhoE '^# *define +\w+' prefix/include/compact/compact.cuh prefix/include/compact/compact.h \
    prefix/include/compact/detail
prints '#define COMPACT_MAX_BYTES
#define COMPACT_MAX_COLUMN_BYTES'
