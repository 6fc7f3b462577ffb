#include "runtime.h"

struct CUevent_st {
    Clock clock;
    bool recorded, timed;
    double milliseconds;
};

static LIST(cudaEvent_t) spare; // The timeline keeps each clock's address, so none is freed.

static double (*scripted_clock)(const void *stream);

void sim_script_clock(double (*clock)(const void *stream))
{
    scripted_clock = clock;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    HOLD_LOCK();
    if (!event)
        return fail(cudaErrorInvalidValue);
    *event = spare.count ? spare.items[--spare.count] : allocate(1, sizeof **event);
    (*event)->clock.count = 0;
    (*event)->recorded = false;
    (*event)->timed = !(flags & cudaEventDisableTiming);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    HOLD_LOCK();
    if (!event)
        return fail(cudaErrorInvalidResourceHandle);
    APPEND(spare, event);
    return cudaSuccess;
}

/// The stream that an event is used on, or NULL if either is invalid.
static Stream *stream_for(cudaEvent_t event, cudaStream_t handle)
{
    const Queue *queue = queue_of(handle);
    if (queue && queue->capture)
        give_up("events are not supported on a stream that is being captured");
    return queue && event ? queue->stream : NULL;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    HOLD_LOCK();
    Stream *on = stream_for(event, stream);
    if (!on)
        return fail(cudaErrorInvalidResourceHandle);
    timeline_record(on, &event->clock);
    event->recorded = true;
    event->milliseconds = scripted_clock ? scripted_clock(on->handle) : 0;
    return fail(device_error);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    (void)flags;
    HOLD_LOCK();
    Stream *on = stream_for(event, stream);
    if (!on)
        return fail(cudaErrorInvalidResourceHandle);
    timeline_wait(on, &event->clock);
    return fail(device_error);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    HOLD_LOCK();
    if (!event)
        return fail(cudaErrorInvalidResourceHandle);
    timeline_wait(NULL, &event->clock);
    return fail(device_error);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    HOLD_LOCK();
    cudaError_t error = cudaEventQuery(event);
    return error ? error : note_synchronising(__func__);
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
    static bool explained;
    HOLD_LOCK();
    if (!start || !end || !start->recorded || !end->recorded || !start->timed || !end->timed)
        return fail(cudaErrorInvalidResourceHandle);
    if (scripted_clock && !timeline_host_is_after(&end->clock))
        return fail(cudaErrorNotReady);
    if (!explained && !settings.options.quiet)
        fputs("simulator: there is no time here, so cudaEventElapsedTime gives 0\n", stderr);
    explained = true;
    *ms = (float)(end->milliseconds - start->milliseconds);
    return cudaSuccess;
}
