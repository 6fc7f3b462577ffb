#include "runtime.h"

static LIST(Queue *) queues;

static Queue *add_queue(Stream *stream)
{
    Queue *queue = allocate(1, sizeof *queue);
    queue->stream = stream;
    APPEND(queues, queue);
    return queue;
}

Queue *queue_of(cudaStream_t handle)
{
    static _Thread_local Queue *per_thread;
    if (!queues.count)
        add_queue(default_stream());
    if (handle == cudaStreamPerThread)
        return per_thread ? per_thread : (per_thread = add_queue(stream_create(false)));
    for (size_t i = 0; i < queues.count; i++)
        if (queues.items[i]->stream->handle == (handle == cudaStreamLegacy ? NULL : handle))
            return queues.items[i];
    return NULL;
}

cudaError_t submit(cudaStream_t handle, const Work *work)
{
    Queue *queue = queue_of(handle);
    if (!queue || device_error)
        return fail(queue ? device_error : cudaErrorInvalidResourceHandle);
    if (queue->capture) {
        graph_add(queue->capture, work);
        return cudaSuccess;
    }
    if (queue->stream == default_stream() && !host_counts.first_on_default)
        host_counts.first_on_default = work->name;
    if (work->kind == WORK_FILL) {
        host_counts.fills++;
        host_counts.bytes_filled += work->bytes;
    }
    if (work->kind == WORK_KERNEL && settings.options.dry_run)
        counts_begin_launch(&work->plan, queue->stream->handle);
    if (work->kind == WORK_CALLBACK) {
        work->callback(work->to);
        return cudaSuccess;
    }
    if (settings.options.dry_run)
        return cudaSuccess;
    return (work->kind == WORK_KERNEL ? run_kernel : run_transfer)(queue->stream, work);
}

cudaError_t note_synchronising(const char *call)
{
    if (host_counts.synchronisations++ == 0)
        host_counts.first_synchronising = call;
    return fail(device_error);
}

cudaError_t wait_for_stream(cudaStream_t handle, const char *call)
{
    Queue *queue = queue_of(handle);
    if (!queue)
        return fail(cudaErrorInvalidResourceHandle);
    if (queue->capture)
        return graph_spoil(queue->capture);
    timeline_finish(queue->stream);
    return note_synchronising(call);
}

cudaError_t cudaDeviceSynchronize(void)
{
    HOLD_LOCK();
    for (size_t i = 0; i < queues.count; i++)
        if (queues.items[i]->capture)
            return graph_spoil(queues.items[i]->capture);
    timeline_finish(NULL);
    return note_synchronising(__func__);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    HOLD_LOCK();
    return wait_for_stream(stream, __func__);
}

/// The answer is always "done", and a host that has heard it is ordered after the work.
cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    HOLD_LOCK();
    return wait_for_stream(stream, __func__);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags)
{
    HOLD_LOCK();
    if (!pStream)
        return fail(cudaErrorInvalidValue);
    queue_of(NULL);
    *pStream = (cudaStream_t)add_queue(stream_create(flags & cudaStreamNonBlocking))->stream;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream)
{
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority)
{
    (void)priority;
    return cudaStreamCreateWithFlags(pStream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    HOLD_LOCK();
    for (size_t i = 1; i < queues.count; i++) {
        if (queues.items[i]->stream->handle == stream) {
            free(queues.items[i]);
            queues.items[i] = queues.items[--queues.count];
            return cudaSuccess;
        }
    }
    return fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData)
{
    HOLD_LOCK();
    return submit(stream,
                  &(Work){.kind = WORK_CALLBACK, .name = __func__, .callback = fn, .to = userData});
}
