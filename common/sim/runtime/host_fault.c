// The host faults on device memory, and on the pages that check/guard.h protects.
#include "runtime.h"

#include "sim/check/guard.h"
#include "sim/check/race.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_STEPS = 50000 }; // Each takes tens of microseconds.

static struct sigaction earlier_handlers[NSIG];
static _Thread_local bool stepping;

/// A crash or an uncaught exception often follows from a finding, whose status it must not hide.
static void pass_on(int signal)
{
    sigaction(signal, &earlier_handlers[signal], NULL);
    exit_on_findings(signal);
    raise(signal);
}

/// Has the thread trap after its next instruction, or no longer. Only x86 lets a program ask that.
static void set_stepping(ucontext_t *context, bool on)
{
#ifdef __x86_64__
    const greg_t trap_flag = 0x100;
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
    *flags = on ? *flags | trap_flag : *flags & ~trap_flag;
    stepping = on;
#else
    (void)context, (void)on;
#endif
}

static void after_step(int signal, siginfo_t *trap, void *context)
{
    (void)trap;
    if (!stepping) {
        pass_on(signal);
        return;
    }
    set_stepping(context, false);
    HOLD_LOCK(); // Leaving the simulator protects the page again.
}

static _Noreturn void stop_at_device_pointer(uint64_t address, const HostTrace *trace)
{
    const Region *region = region_near(address);
    settings.options.quiet = false;
    finding_report(&(Report){
        .kind = SIM_DEVICE_POINTER,
        .site = host_site(trace),
        .what = phrase("host code touched device memory: %s",
                       region ? name_place(region, address, 1).text : "no buffer"),
        .fix =
            is_called_by_thrust(trace)
                ? "Thrust takes a plain pointer for the host's: pass thrust::device as the first "
                  "argument"
                : "move the data with cudaMemcpy or cudaMemset, and use only a copy on the host",
    });
    report_ignored_failures(true);
    _exit(SIM_EXIT_FINDINGS);
}

/// Checks an access, and lets it go on. True if other bytes of its page are in use. Not every CPU
/// says whether it was a write, so the page is first made readable: a write then faults again.
static bool admit(Region *region, size_t offset, HostTrace trace)
{
    static _Thread_local uint64_t readable_page, in_round;
    size_t page_bytes = (size_t)getpagesize(),
           first = offset - (region->base + offset) % page_bytes;
    bool writes = readable_page == region->base + first && in_round == guard_round;
    SimAccessKind kind = writes ? SIM_STORE : SIM_LOAD;
    size_t end = smaller(first + page_bytes, region->size);
    if (offset < end &&
        race_check_host(region, offset, 1, kind, writes ? "write" : "access", trace)) {
        guard_lift(); // One finding is enough until the next CUDA call.
        return false;
    }
    guard_protect(region, offset, offset + 1, writes ? PROT_READ | PROT_WRITE : PROT_READ);
    readable_page = writes ? 0 : region->base + first;
    in_round = guard_round;
    return first < end && race_awaits_host(region, first, end - first, kind);
}

/// The program's own access raised the signal, so it is not inside malloc or the simulator.
static void on_fault(int signal, siginfo_t *fault, void *context)
{
    static unsigned steps;
    uint64_t address = fault->si_code > 0 ? (uintptr_t)fault->si_addr : 0;
    pthread_mutex_lock(&mutex);
    Region *region = region_near(address);
    if (!is_device_address(address) && (!region || fault->si_code != SEGV_ACCERR)) {
        pthread_mutex_unlock(&mutex);
        pass_on(signal);
        return;
    }
    // The frame below this handler's holds the faulting instruction, not the one after a call.
    HostTrace trace = host_trace();
    for (int i = 1; i < trace.count; i++)
        if (trace.frames[i - 1] == __builtin_return_address(0))
            trace.frames[i] = (char *)trace.frames[i] + 1;
    if (is_device_address(address))
        stop_at_device_pointer(address, &trace);
    if (admit(region, address - region->base, trace) && steps++ < MOST_STEPS)
        set_stepping(context, true);
    pthread_mutex_unlock(&mutex);
}

__attribute__((constructor(102))) static void handle_signals(void)
{
    struct sigaction fault = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    struct sigaction trap = {.sa_sigaction = after_step, .sa_flags = SA_SIGINFO};
    struct sigaction crash = {.sa_handler = pass_on};
    if (sigaction(SIGSEGV, &fault, &earlier_handlers[SIGSEGV]) != 0 ||
        sigaction(SIGTRAP, &trap, &earlier_handlers[SIGTRAP]) != 0 ||
        sigaction(SIGABRT, &crash, &earlier_handlers[SIGABRT]) != 0 ||
        sigaction(SIGFPE, &crash, &earlier_handlers[SIGFPE]) != 0)
        give_up("cannot watch the host's accesses");
}
