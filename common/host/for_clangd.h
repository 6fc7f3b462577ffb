/// @file
/// What nvcc knows without being told. Only clangd includes this (see .clangd): clang's own CUDA
/// headers work with just the toolkits that came before it.
#pragma once

/// @cond
#define __CUDACC__
#define __CUDA_ARCH__ 900

#include <__clang_cuda_builtin_vars.h>
#include <cuda.h>
#include <cuda_runtime.h>

extern "C" {
cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
__device__ int printf(const char *format, ...);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *);
}
/// @endcond
