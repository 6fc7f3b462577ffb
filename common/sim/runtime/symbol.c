// The host's way to __device__ and __constant__ variables.
#include "runtime.h"

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol)
{
    HOLD_LOCK();
    const Region *region = variable_named(symbol);
    if (!region)
        return fail_because(
            cudaErrorInvalidSymbol, phrase("its symbol is no __device__ or __constant__ variable"),
            region_holding(symbol) ? "use cudaMemcpy for memory from cudaMalloc"
                                   : "pass such a variable itself, with no & and no quotes");
    *devPtr = as_pointer(region->base);
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    void *start = NULL;
    cudaError_t error = cudaGetSymbolAddress(&start, symbol);
    if (!error)
        *size = sim_memory(start).size;
    return error;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               enum cudaMemcpyKind kind)
{
    void *start = NULL;
    cudaError_t error = cudaGetSymbolAddress(&start, symbol);
    return error ? error : cudaMemcpy((char *)start + offset, src, count, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    void *start = NULL;
    cudaError_t error = cudaGetSymbolAddress(&start, symbol);
    return error ? error : cudaMemcpy(dst, (char *)start + offset, count, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    void *start = NULL;
    cudaError_t error = cudaGetSymbolAddress(&start, symbol);
    return error ? error : cudaMemcpyAsync((char *)start + offset, src, count, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    void *start = NULL;
    cudaError_t error = cudaGetSymbolAddress(&start, symbol);
    return error ? error : cudaMemcpyAsync(dst, (char *)start + offset, count, kind, stream);
}
