// Usage: test-libcompact [TEST...]. With no names it runs them all, which needs a GPU.
#include "backend.h"
#include "tests.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(void);
} TESTS[] = {
    {"first-use", test_first_use}, // Before any other has used a kernel.
    {"no-items", test_no_items},
    {"lengths", test_lengths},
    {"misaligned", test_misaligned},
    {"capacity", test_capacity},
    {"large-records", test_large_records},
    {"flag-values", test_flag_values},
    {"masks", test_masks},
    {"many-columns", test_many_columns},
    {"random", test_random},
    {"scratch-size", test_scratch_size},
    {"plans", test_plans},
    {"scratch-address", test_scratch_address},
    {"epoch-wrap", test_epoch_wrap},
    {"unprepared", test_unprepared},
    {"one-block", test_one_block},
    {"far-behind", test_far_behind},
    {"held-sms", test_held_sms},
    {"per-thread", test_per_thread},
    {"graph", test_graph},
    {"chain", test_chain},
    {"in-place", test_in_place},
    {"one-launch", test_one_launch},
    {"comparisons", test_comparisons},
    {"arguments", test_arguments},
    {"predicate", test_predicate},
    {"against-cub", test_against_cub},
    {"huge", test_huge},
};
enum { TEST_COUNT = sizeof TESTS / sizeof *TESTS };

static void run_test(size_t index)
{
    use_schedule(index + 1, 4);
    TESTS[index].run();
    expect_no_findings();
    printf("%s: passed on the %s\n", TESTS[index].name, backend_name());
    fflush(stdout);
}

static size_t find_test(const char *name)
{
    for (size_t index = 0; index < TEST_COUNT; index++)
        if (strcmp(TESTS[index].name, name) == 0)
            return index;
    die("there is no test called %s", name);
}

int main(int argc, char **argv)
{
    backend_start(argv);
    if (argc == 1 && backend_is_simulator()) {
        puts("skipped: there is no GPU");
        return EXIT_SKIPPED;
    }
    for (int i = 1; i < argc; i++)
        run_test(find_test(argv[i]));
    for (size_t index = 0; argc == 1 && index < TEST_COUNT; index++)
        run_test(index);
    return 0;
}
