// Copies and fills.
#include "runtime.h"

#include "sim/check/race.h"
#include "sim/check/taint.h"

/// One end of a transfer. Pageable host memory has no region.
typedef struct {
    Region *region;
    size_t offset;
    uint8_t *bytes;
} End;

/// False, after a report, if the bytes are not all there.
static bool find_end(End *end, const void *pointer, const Work *work)
{
    uint64_t address = (uintptr_t)pointer;
    Region *region = region_near(address);
    *end = (End){.bytes = (uint8_t *)pointer};
    if (!region)
        return pointer && !is_device_address(address);
    if (region_holds(region, address, work->bytes)) {
        size_t offset = address - region->base;
        *end = (End){region, offset, region->bytes + offset};
        return true;
    }
    Phrase what = phrase("%s of %zu bytes at %s", work->name, work->bytes,
                         name_place(region, address, 1).text);
    if (region->freed)
        report_on_host(SIM_USE_AFTER_FREE, phrase("%s, which was freed", what.text),
                       "call cudaFree only after the last use of the buffer");
    else
        report_on_host(SIM_OUT_OF_BOUNDS, phrase("%s, which has only %zu", what.text, region->size),
                       "give the size in bytes, and no more than was allocated");
    return false;
}

static bool is_on_device(const void *pointer)
{
    const Region *region = region_holding(pointer);
    return is_device_address((uintptr_t)pointer) || (region && region->kind == REGION_MANAGED);
}

static void count_copy(const Work *work)
{
    bool to_device = is_on_device(work->to), from_device = is_on_device(work->from);
    host_counts.transfers++;
    host_counts.bytes_to_device += to_device && !from_device ? work->bytes : 0;
    host_counts.bytes_to_host += from_device && !to_device ? work->bytes : 0;
    host_counts.bytes_on_device += to_device && from_device ? work->bytes : 0;
}

static cudaError_t run_transfer(Stream *stream, const Work *work)
{
    End to, from = {0};
    if (!find_end(&to, work->to, work) ||
        (work->kind == WORK_COPY && !find_end(&from, work->from, work)))
        return fail(cudaErrorInvalidValue);

    ThreadId thread = timeline_begin(stream, work->name, work->order, 1, 0);
    if (from.region)
        race_check_transfer(thread, from.region, from.offset, work->bytes, SIM_LOAD);
    if (to.region)
        race_check_transfer(thread, to.region, to.offset, work->bytes, SIM_STORE);

    if (from.bytes) {
        count_copy(work);
        memmove(to.bytes, from.bytes, work->bytes);
    } else {
        memset(to.bytes, work->value, work->bytes);
    }
    taint_transfer(to.region, to.offset, from.region, from.offset, work->bytes);
    return cudaSuccess;
}

static bool is_pageable(const void *pointer)
{
    return !is_device_address((uintptr_t)pointer) && !region_near((uintptr_t)pointer);
}

static cudaError_t submit_and_wait(cudaStream_t stream, const Work *work, bool waits)
{
    cudaError_t error = submit(stream, work);
    return error || !waits || queue_of(stream)->capture ? error
                                                        : wait_for_stream(stream, work->name, true);
}

static cudaError_t copy(Work work, enum cudaMemcpyKind kind, cudaStream_t stream, bool async)
{
    HOLD_LOCK();
    if ((unsigned)kind > cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection);
    if (work.bytes == 0)
        return fail(device_error);
    bool needs_device_to = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    bool needs_device_from = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    if ((needs_device_to && is_pageable(work.to)) || (needs_device_from && is_pageable(work.from)))
        return fail(cudaErrorInvalidValue);

    // These are the rules of "API synchronization behavior" in the CUDA runtime's reference.
    bool to_device = is_device_address((uintptr_t)work.to);
    bool on_host = !is_on_device(work.to) && !is_on_device(work.from);
    bool waits = async ? is_pageable(work.to) || on_host
                       : !to_device || !is_device_address((uintptr_t)work.from);
    bool staged = !async && to_device && is_pageable(work.from);
    work.kind = WORK_COPY;
    work.run = run_transfer;
    work.order = staged ? OPERATION_STAGED : OPERATION_PLAIN;
    cudaError_t error = staged ? wait_for_stream(stream, work.name, true) : cudaSuccess;
    return error ? error : submit_and_wait(stream, &work, waits && !staged);
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind)
{
    return copy((Work){.name = __func__, .to = dst, .from = src, .bytes = count}, kind, NULL,
                false);
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return copy((Work){.name = __func__, .to = dst, .from = src, .bytes = count}, kind, stream,
                true);
}

static cudaError_t fill(Work work, cudaStream_t stream, bool async)
{
    HOLD_LOCK();
    if (work.bytes == 0)
        return fail(device_error);
    work.kind = WORK_FILL;
    work.run = run_transfer;
    if (is_pageable(work.to))
        return fail(cudaErrorInvalidValue);
    return submit_and_wait(stream, &work, !async && !is_device_address((uintptr_t)work.to));
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count)
{
    return fill((Work){.name = __func__, .to = devPtr, .value = value, .bytes = count}, NULL,
                false);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream)
{
    return fill((Work){.name = __func__, .to = devPtr, .value = value, .bytes = count}, stream,
                true);
}
