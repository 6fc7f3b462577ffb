// The streams that the program holds, and which one a handle stands for.
#include "runtime.h"

_Thread_local cudaStream_t zero_stream = cudaStreamLegacy;
static LIST(Queue *) queues;

static Queue *add_queue(Stream *stream)
{
    Queue *queue = allocate(1, sizeof *queue);
    queue->stream = stream;
    APPEND(queues, queue);
    return queue;
}

Queue *queue_at(size_t index)
{
    if (!queues.count)
        add_queue(default_stream());
    return index < queues.count ? queues.items[index] : NULL;
}

Queue *queue_create(bool non_blocking)
{
    queue_at(0);
    return add_queue(stream_create(non_blocking));
}

Queue *queue_of(cudaStream_t handle)
{
    static _Thread_local Queue *per_thread;
    handle = handle ? handle : zero_stream;
    if (handle == cudaStreamPerThread)
        return per_thread ? per_thread : (per_thread = queue_create(false));
    Queue *queue = queue_at(0);
    for (size_t i = 1; handle != cudaStreamLegacy && queue && queue->stream->handle != handle; i++)
        queue = queue_at(i);
    return queue;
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
