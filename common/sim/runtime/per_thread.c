// With nvcc's --default-stream per-thread, a program calls these variants, in which stream 0 is
// the calling thread's own.
#include "runtime.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-reserved-identifier)
#define VARIANT(call, suffix, parameters, ...)                                                     \
    cudaError_t call##suffix parameters                                                            \
    {                                                                                              \
        zero_stream = cudaStreamPerThread;                                                         \
        cudaError_t error = call(__VA_ARGS__);                                                     \
        zero_stream = cudaStreamLegacy;                                                            \
        return error;                                                                              \
    }

typedef cudaStream_t S;
typedef enum cudaMemcpyKind Kind;

// clang-format off
VARIANT(cudaMemcpy, _ptds, (void *to, void *from, size_t n, Kind k), to, from, n, k)
VARIANT(cudaMemcpyAsync, _ptsz, (void *to, void *from, size_t n, Kind k, S s), to, from, n, k, s)
VARIANT(cudaMemcpyToSymbol, _ptds, (void *to, void *from, size_t n, size_t at, Kind k), to, from, n, at, k)
VARIANT(cudaMemcpyFromSymbol, _ptds, (void *to, void *from, size_t n, size_t at, Kind k), to, from, n, at, k)
VARIANT(cudaMemcpyToSymbolAsync, _ptsz, (void *to, void *from, size_t n, size_t at, Kind k, S s), to, from, n, at, k, s)
VARIANT(cudaMemcpyFromSymbolAsync, _ptsz, (void *to, void *from, size_t n, size_t at, Kind k, S s), to, from, n, at, k, s)
VARIANT(cudaMemset, _ptds, (void *to, int value, size_t n), to, value, n)
VARIANT(cudaMemsetAsync, _ptsz, (void *to, int value, size_t n, S s), to, value, n, s)
VARIANT(cudaMemcpy2D, _ptds, (void *to, size_t p, void *from, size_t q, size_t w, size_t h, Kind k), to, p, from, q, w, h, k)
VARIANT(cudaMemcpy2DAsync, _ptsz, (void *to, size_t p, void *from, size_t q, size_t w, size_t h, Kind k, S s), to, p, from, q, w, h, k, s)
VARIANT(cudaMemset2D, _ptds, (void *to, size_t p, int value, size_t w, size_t h), to, p, value, w, h)
VARIANT(cudaMemset2DAsync, _ptsz, (void *to, size_t p, int value, size_t w, size_t h, S s), to, p, value, w, h, s)
VARIANT(cudaMallocAsync, _ptsz, (void **pointer, size_t n, S s), pointer, n, s)
VARIANT(cudaFreeAsync, _ptsz, (void *pointer, S s), pointer, s)
VARIANT(cudaLaunchKernel, _ptsz, (void *kernel, dim3 grid, dim3 block, void **args, size_t n, S s), kernel, grid, block, args, n, s)
VARIANT(__cudaLaunchKernel, _ptsz, (void *kernel, dim3 grid, dim3 block, void **args, size_t n, S s), kernel, grid, block, args, n, s)
VARIANT(cudaLaunchCooperativeKernel, _ptsz, (void *kernel, dim3 grid, dim3 block, void **args, size_t n, S s), kernel, grid, block, args, n, s)
VARIANT(cudaLaunchKernelExC, _ptsz, (cudaLaunchConfig_t *config, void *kernel, void **args), config, kernel, args)
VARIANT(cudaLaunchHostFunc, _ptsz, (S s, cudaHostFn_t function, void *data), s, function, data)
VARIANT(cudaGraphLaunch, _ptsz, (cudaGraphExec_t graph, S s), graph, s)
VARIANT(cudaEventRecord, _ptsz, (cudaEvent_t event, S s), event, s)
VARIANT(cudaStreamWaitEvent, _ptsz, (S s, cudaEvent_t event, unsigned flags), s, event, flags)
VARIANT(cudaStreamSynchronize, _ptsz, (S s), s)
VARIANT(cudaStreamQuery, _ptsz, (S s), s)
VARIANT(cudaStreamGetFlags, _ptsz, (S s, unsigned *flags), s, flags)
VARIANT(cudaStreamBeginCapture, _ptsz, (S s, enum cudaStreamCaptureMode mode), s, mode)
VARIANT(cudaStreamEndCapture, _ptsz, (S s, cudaGraph_t *graph), s, graph)
VARIANT(cudaStreamIsCapturing, _ptsz, (S s, enum cudaStreamCaptureStatus *status), s, status)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses,bugprone-reserved-identifier)
