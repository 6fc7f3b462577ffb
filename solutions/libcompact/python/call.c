#include "call.h"

#include <cuda_runtime_api.h>

static CompactStatus queue_call(const Call *call)
{
    const CompactColumn *columns = call->table.columns;
    size_t count = call->table.column_count;
    CompactRequest request = call->request;
    if (call->operation >= UNIQUE) {
        request.runs = &(CompactRuns){call->filter.test.type, 0, count > 1 ? columns[1].out : NULL,
                                      sizeof(int64_t)};
        request.out.items = count > 0 ? columns[0].out : NULL;
        return compact_queue_runs(call->work, &request);
    }
    request.filter = count > 0 ? &call->filter : &(CompactFilter){.test = call->filter.test};
    if (count == 0) {
        request.out.capacity = 0;
        return compact_queue_filter(call->work, &request);
    }

    bool is_table = call->operation == SELECT && count > 1;
    for (size_t i = 0; i < count; i++)
        is_table &= columns[i].item_bytes <= COMPACT_MAX_COLUMN_BYTES;
    if (is_table) {
        request.table = &call->table;
        return compact_queue_filter(call->work, &request);
    }

    CompactRest rest = {columns[count - 1].out, call->rest_capacity};
    request.rest = call->operation == PARTITION ? &rest : NULL;
    request.action = request.rest                 ? COMPACT_WRITE_ALL
                     : call->operation == NONZERO ? COMPACT_WRITE_INDICES
                                                  : COMPACT_WRITE_KEPT;
    CompactStatus status = COMPACT_OK;
    for (size_t i = 0; i < (request.rest ? 1 : count) && status == COMPACT_OK; i++) {
        request.in = (CompactInput){columns[i].in, request.in.length, columns[i].item_bytes};
        request.out.items = columns[i].out;
        status = compact_queue_filter(call->work, &request);
    }
    if (status == COMPACT_OK && call->operation == NONZERO && call->shape.dimensions > 1)
        return compact_queue_unravelling(request.out, &call->shape, call->work.stream);
    return status;
}

// Polling sees a count some microseconds before the stream's end is reported. A long wait, or a
// failed kernel, is left to CUDA.
static bool wait_for(const volatile uint64_t *count, cudaStream_t stream)
{
    if (cudaStreamQuery(stream) == cudaErrorNotReady)
        for (unsigned polls = 0; polls < 1000000; polls++)
            if (*count != UINT64_MAX)
                return true;
    return cudaStreamSynchronize(stream) == cudaSuccess;
}

const char *make_call(const Call *call)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (call->waits) {
        if (cudaStreamIsCapturing(call->work.stream, &capture))
            return cudaGetErrorString(cudaGetLastError());
        if (capture != cudaStreamCaptureStatusNone)
            return "a CUDA graph cannot wait for the count: give size=";
        *call->request.out.count = UINT64_MAX;
    }
    CompactStatus status = queue_call(call);
    if (status == COMPACT_OK && call->waits &&
        !wait_for(call->request.out.count, call->work.stream))
        status = COMPACT_CUDA_ERROR;
    if (status == COMPACT_CUDA_ERROR)
        return cudaGetErrorString(cudaGetLastError());
    return status == COMPACT_OK ? NULL : compact_status_message(status);
}
