// Rules about how the work was done.

#include "accesses.h"
#include "case_buffers.h"
#include "progress.h"

#include <inttypes.h>

enum { MIN_THREADS = 16, MAX_LAUNCHES = 16 };

static bool counted(void)
{
    return progress->current.counted;
}

static void fail_limit(const char *too, const char *what, uint64_t used, const char *bound,
                       uint64_t limit, const char *cause)
{
    char heading[128];
    snprintf(heading, sizeof heading, "too %s %s", too, what);
    check_fail(heading, cause, "%s: %" PRIu64 ", where this exercise %s %" PRIu64, what, used,
               bound, limit);
}

SimCounts check_counts(void)
{
    return counted() ? sim_counts() : (SimCounts){0};
}

void require_on_device(const void *d_in, size_t read_bytes, const void *d_out, size_t written_bytes)
{
    if (!progress->watched)
        return;
    static const char what[] = "work not done on the device";
    static const char cause[] = "the host does the work, or part of it; a kernel must";
    SimHostCounts host = check_host_counts();
    uint64_t read = sim_buffer_counts(d_in).read.bytes;
    uint64_t written = sim_buffer_counts(d_out).written.bytes;
    if (read < read_bytes)
        check_fail(what, cause, "kernels read %" PRIu64 " bytes of %s, not %zu", read,
                   buffer_at(d_in)->name, read_bytes);
    if (written < written_bytes)
        check_fail(what, cause, "kernels wrote %" PRIu64 " bytes of %s, not %zu", written,
                   buffer_at(d_out)->name, written_bytes);
    // A few words may cross: a zero for a counter, or a count on its way back.
    if (host.bytes_to_host + host.bytes_to_device > 64)
        check_fail(what, cause, "%" PRIu64 " bytes were copied to the host, and %" PRIu64 " back",
                   host.bytes_to_host, host.bytes_to_device);
}

static void require_share(const char *who, uint64_t busiest, unsigned parts, const char *cause)
{
    uint64_t all = accesses_shares().all;
    if (progress->watched && busiest * parts > all)
        check_fail("work not done in parallel", cause,
                   "one %s made %" PRIu64 " of the %" PRIu64 " loads and stores", who, busiest,
                   all);
}

void require_threads(unsigned threads)
{
    require_share("thread", accesses_shares().busiest_thread, threads,
                  "a thread loops over the items; give each thread its own");
}

void require_parallel(void)
{
    require_threads(MIN_THREADS);
    require_share("block", accesses_shares().busiest_block, 2,
                  "one block runs on one multiprocessor and leaves the rest idle; launch more");
    uint64_t launches = check_host_counts().launches;
    if (progress->watched && launches > MAX_LAUNCHES)
        fail_limit("many", "launches", launches, "allows", MAX_LAUNCHES,
                   "the host loops over the items; one launch can cover them all");
}

void require_at_most(const char *what, uint64_t used, uint64_t limit, const char *cause)
{
    if (counted() && used > limit)
        fail_limit("many", what, used, "allows", limit, cause);
}

void require_at_least(const char *what, uint64_t used, uint64_t limit, const char *cause)
{
    if (counted() && used < limit)
        fail_limit("few", what, used, "needs at least", limit, cause);
}

void require_read_at_most(const void *d_buffer, unsigned passes, const char *cause)
{
    if (!counted())
        return;
    const Buffer *buffer = buffer_at(d_buffer);
    char what[64];
    snprintf(what, sizeof what, "bytes read from %s", buffer->name);
    require_at_most(what, sim_buffer_counts(d_buffer).read.bytes,
                    passes * buffer->count * buffer->item_bytes, cause);
}

void require_no_synchronisation(void)
{
    const char *call = check_host_counts().first_synchronising;
    if (counted() && call)
        check_fail("the host waits", "results can stay on the device until the caller wants them",
                   "%s makes the host wait for the device", call);
}
