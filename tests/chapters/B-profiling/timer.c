// The simulator has no clock, so the timer is given work whose times are scripted. A case's size is
// the number of runs.
#include "backend.h"
#include "check/library.h"
#include "profiling.h"
#include "timing.h"

#include <math.h>

enum { SHORT_RUNS = 7, SIMULATED_L2_BYTES = 1 << 20, WORK_BYTES = 4, MOST_LAUNCHES = 4 * MAX_RUNS };
enum { FIRST_US = 9000, WARM_US = 40, COLD_US = 100, FLUSH_US = 1000 };

static struct {
    uint64_t seed;
    void *d_data;
    bool is_long; // so a kernel's bytes are not counted, and a flush may not show
    double now_us;
    uint64_t traffic, traffic_at_launch; // bytes, the work's own aside
    unsigned events, launches;
    double times_us[MOST_LAUNCHES];
} script;

// Whatever else has moved through the GPU's memory took time too.
static void catch_up(void)
{
    SimHostCounts host = sim_host_counts();
    uint64_t traffic = host.bytes_filled + 2 * host.bytes_on_device + sim_counts().read.bytes +
                       sim_counts().written.bytes - (uint64_t)script.launches * WORK_BYTES;
    script.now_us += traffic > script.traffic ? FLUSH_US : 0;
    script.traffic = traffic;
}

static double read_clock(const void *stream)
{
    expect_callers_stream("cudaEventRecord", (cudaStream_t)stream);
    catch_up();
    script.events++;
    return script.now_us / 1e3;
}

static cudaError_t launch(void *context, cudaStream_t stream)
{
    expect_callers_stream("work.launch", stream);
    if (context != &script || script.launches == MOST_LAUNCHES)
        check_fail("wrong launch", NULL,
                   "work.launch was not given work.context, or far too often");
    if (check_must_fail)
        return PLANTED_ERROR;
    if (backend_is_simulator())
        catch_up();
    bool flushed =
        script.is_long || script.traffic - script.traffic_at_launch >= SIMULATED_L2_BYTES;
    double jitter = (double)(input_bits(script.seed, script.launches) % 500);
    double time = script.launches == 0 ? FIRST_US : flushed ? COLD_US + jitter : WARM_US;
    script.now_us += script.times_us[script.launches++] = time;
    script.traffic_at_launch = script.traffic;
    return cudaMemsetAsync(script.d_data, 0, WORK_BYTES, stream);
}

static bool is_near(double got, double expected)
{
    return fabs(got - expected) <= 1e-4 * expected;
}

static void check_least_time(const Case *c)
{
    unsigned n = (1U << 30) / c->n, kept = (unsigned)(input_bits(c->seed, 0) % n);
    double bandwidth = (double)(300 + input_bits(c->seed, 1) % 4000);
    double per_item = sizeof(int32_t) / bandwidth / 1e3, expected = ((double)n + kept) * per_item;
    double got = least_microseconds(n, kept, bandwidth);
    if (is_near(got, expected))
        return;
    const char *advice = "a select reads every item and writes the kept ones, at 4 bytes each; "
                         "that can be more than 2^32 bytes";
    if (is_near(got, n * per_item))
        advice = LIKELY "the kept items have to be written too";
    else if (is_near(got * 1e3, expected) || is_near(got, expected * 1e3))
        advice = LIKELY "the units; 1 GB/s is 1,000 bytes per microsecond";
    check_fail("wrong least time", advice, "least_microseconds(%u, %u, %g) should be %.1f, not %g",
               n, kept, bandwidth, expected, got);
}

static void expect_method(unsigned runs, cudaError_t status)
{
    if (script.events == 0)
        check_fail("the launch is timed, and not the work",
                   "a launch returns before the GPU has done the work; CUDA events on the work's "
                   "stream record when the GPU reaches them",
                   "no event was recorded");
    if (status == cudaErrorNotReady)
        check_fail("no synchronization",
                   "the host must wait for the second event before it asks for the time",
                   "cudaEventElapsedTime returned cudaErrorNotReady");
    if (status != cudaSuccess)
        return;
    if (script.launches <= runs)
        check_fail("no warm-up",
                   "the first launch also loads the kernel's code, so it is not timed",
                   "runs is %u, and the number of launches was %u", runs, script.launches);
    for (unsigned i = script.launches - runs; i < script.launches; i++)
        if (script.times_us[i] == WARM_US)
            check_fail("a warm L2 cache",
                       "before each timed run, overwrite enough other memory to fill the cache",
                       "launch %u of %u found its data still in L2", i + 1, script.launches);
}

static void expect_median(unsigned runs, double got)
{
    double expected = summarise_times(script.times_us + script.launches - runs, runs).median_us;
    if (is_near(got, expected))
        return;
    const char *advice = "the two events must have one launch between them, and nothing else";
    if (is_near(got, expected + FLUSH_US))
        advice = LIKELY "the flush of L2 is between the two events";
    else if (is_near(got * 1e3, expected))
        advice = LIKELY "cudaEventElapsedTime gives milliseconds";
    check_fail("wrong time", advice,
               "the work was scripted to take a median of %g microseconds, but time_work gave %g",
               expected, got);
}

static void run(const Case *c)
{
    check_least_time(c);
    unsigned runs = c->n | 1;
    Work work = {launch, &script, check_stream(), check_output("spare", 2, SIMULATED_L2_BYTES),
                 (size_t)2 * SIMULATED_L2_BYTES};
    script =
        (__typeof__(script)){c->seed, check_output("data", 1, WORK_BYTES), .is_long = c->is_long};
    if (backend_is_simulator())
        sim_script_clock(read_clock);

    double microseconds = 0;
    check_begin();
    cudaError_t status = time_work(work, runs, &microseconds);
    if (backend_is_simulator())
        expect_method(runs, status);
    check_end_on_stream(status);
    if (!backend_is_simulator())
        return;
    expect_median(runs, microseconds);

    script = (__typeof__(script)){0};
    CHECK_FAILING_CALL("work.launch", time_work(work, runs, &microseconds));
}

const Check check = {.run = run,
                     .min_items = 1,
                     .max_items = MAX_RUNS,
                     .counted_items = SHORT_RUNS,
                     .unit = "run",
                     .one_schedule = true};
