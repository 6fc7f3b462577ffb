#include "levels.h"
#include "times.h"
#include "wide.h"
#include "with_cub.h"

#pragma weak select_with_cub // it is linked only for a GPU

static cudaError_t call(const Job *job)
{
    return select_greater(job->d_in, job->n, job->c->threshold, job->d_out, job->d_count,
                          job->d_scratch, check_stream());
}

static cudaError_t call_cub(const Job *job, void *d_scratch, size_t *scratch_bytes)
{
    return select_with_cub(d_scratch, scratch_bytes, job->d_in, job->c->n, job->c->threshold,
                           job->d_out, job->d_count);
}

static void verify(const Job *job)
{
    const uint32_t *halves = check_result(job->d_count);
    expect_selected(job->c, job->d_out, halves[0], STABLE);
    if (halves[1] != 0)
        check_fail("wrong count", "the count has 64 bits, and all of them must be written",
                   "the low half of the count is right, but the high half is 0x%x", halves[1]);
}

static Job make_job(const Case *c)
{
    expect_written(select_scratch_bytes, "select_scratch_bytes");
    expect_written(select_greater, "select_greater");
    Job job = {call, select_scratch_bytes, verify, c, .n = c->n};
    job.result_bytes = c->kept * sizeof *job.d_out;
    misalign_next(c, 0);
    job.d_in = check_input("in", c->items, c->n, sizeof *job.d_in);
    misalign_next(c, 1);
    job.d_out = check_output("out", c->n, sizeof *job.d_out);
    job.d_count = check_output("count", 1, sizeof(uint64_t));
    job.d_scratch = check_output("scratch", select_scratch_bytes(c->n), 1);
    return job;
}

static unsigned find_edge(void)
{
    return select_greater && select_scratch_bytes ? find_tile_size((Job){.call = call}) : 0;
}

static void run(const Case *c)
{
    Job job = make_job(c);
    check_job(&job);
}

static unsigned level(const Case *c)
{
    Job job = make_job(c);
    if (backend_is_simulator()) {
        check_width(&job);
        dry_run(&job, UINT64_C(1) << 36);
        return judge_level(&job, 1);
    }
    check_huge_input(job);
    show_times(&job, (Rival){&job, .call = call_cub});
    return 0;
}

const Check check = {.run = run, .advise = advise, .level = level, CAPSTONE_CASES};
