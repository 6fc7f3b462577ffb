// Calls that fail. The program may ask for the last error at any time, so only its end shows which
// failures it never looked at.
#include "runtime.h"

#include <sys/uio.h>
#include <unistd.h>

typedef struct {
    cudaError_t error;
    HostTrace trace;
    Phrase why;
    const char *fix;
} Failure;

static LIST(Failure) failures;
static _Thread_local cudaError_t last_error;

cudaError_t fail_because(cudaError_t error, Phrase why, const char *fix)
{
    HOLD_LOCK();
    last_error = error;
    if (error == device_error || error == cudaErrorNotReady || settings.options.quiet)
        return error;
    Failure failure = {error, host_trace(), why, fix};
    for (size_t i = 0; i < failures.count; i++)
        if (same_trace(&failures.items[i].trace, &failure.trace))
            return error;
    return APPEND(failures, failure).error;
}

cudaError_t fail(cudaError_t error)
{
    return error ? fail_because(error, (Phrase){{0}}, NULL) : error;
}

cudaError_t fail_on_pointer(const void *pointer, const char *role)
{
    const char *kind = "ordinary host memory", *fix = NULL;
    void *held = NULL; // The pointer may be wild, so the system is asked to read it.
    process_vm_readv(getpid(), &(struct iovec){(void *)&held, sizeof held}, 1,
                     &(struct iovec){(void *)pointer, sizeof held}, 1, 0);
    if (!pointer) {
        kind = "a null pointer";
        fix = "allocate the buffer before this call";
    } else if (variable_named(pointer)) {
        kind = "the host's name for a __device__ or __constant__ variable";
        fix = "get its device address with cudaGetSymbolAddress, and pass that";
    } else if (region_holding(held)) {
        kind = "the address of a host variable that holds a device pointer";
        fix = "pass the pointer itself, with no & before it";
    }
    return fail_because(cudaErrorInvalidValue, phrase("its %s is %s", role, kind), fix);
}

/// CUB and Thrust ask for the last error too, which tells the program nothing.
static cudaError_t look_from(void *caller)
{
    HOLD_LOCK();
    if (failures.count && host_site(&(HostTrace){{caller}, .count = 1})->line)
        failures.count = 0;
    return last_error;
}

cudaError_t cudaPeekAtLastError(void)
{
    return look_from(__builtin_return_address(0));
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = look_from(__builtin_return_address(0));
    last_error = cudaSuccess;
    return error;
}

void report_ignored_failures(bool crashed)
{
    // A program may test the pointer in place of the status. If it did not, more has gone wrong.
    if (failures.count == 1 && failures.items[0].error == cudaErrorMemoryAllocation &&
        !sim_finding_count() && !crashed)
        return;
    for (size_t i = 0; i < failures.count; i++) {
        const Failure *failure = &failures.items[i];
        const Site *site = host_site(&failure->trace);
        Phrase call = discarded_call(site);
        if (call.text[0] && !finding_is_at(site))
            finding_report(&(Report){
                .kind = SIM_FAILED_CALL,
                .site = site,
                .what = phrase("%s returns %s, and the program never looks at its status",
                               call.text, cudaGetErrorName(failure->error)),
                .details = {failure->why},
                .fix = failure->fix,
            });
    }
}
