/// @file
/// The tests of libcompact. main.c runs those that are named on its command line.
#pragma once

#include "trial.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The exit status of a test that cannot run here.
enum { EXIT_SKIPPED = 77 };

/// How many kinds of call call_of_kind knows.
enum { KINDS = 20 };

/// Between them, the kinds use every mover with every marker. Each has about `bytes` of items.
Call call_of_kind(unsigned kind, size_t bytes);

/// Each test's name and function. CMakeLists.txt reads the names here. first-use comes before any
/// other has used a kernel.
#define EACH_TEST(TEST)                                                                            \
    TEST("first-use", test_first_use)                                                              \
    TEST("no-items", test_no_items)                                                                \
    TEST("lengths", test_lengths)                                                                  \
    TEST("misaligned", test_misaligned)                                                            \
    TEST("capacity", test_capacity)                                                                \
    TEST("large-records", test_large_records)                                                      \
    TEST("flag-values", test_flag_values)                                                          \
    TEST("masks", test_masks)                                                                      \
    TEST("many-columns", test_many_columns)                                                        \
    TEST("random", test_random)                                                                    \
    TEST("scratch-size", test_scratch_size)                                                        \
    TEST("plans", test_plans)                                                                      \
    TEST("scratch-address", test_scratch_address)                                                  \
    TEST("epoch-wrap", test_epoch_wrap)                                                            \
    TEST("unprepared", test_unprepared)                                                            \
    TEST("part-of-a-word", test_part_of_a_word)                                                    \
    TEST("one-block", test_one_block)                                                              \
    TEST("far-behind", test_far_behind)                                                            \
    TEST("held-sms", test_held_sms)                                                                \
    TEST("per-thread", test_per_thread)                                                            \
    TEST("graph", test_graph)                                                                      \
    TEST("chain", test_chain)                                                                      \
    TEST("in-place", test_in_place)                                                                \
    TEST("one-launch", test_one_launch)                                                            \
    TEST("comparisons", test_comparisons)                                                          \
    TEST("equal-keys", test_equal_keys)                                                            \
    TEST("long-runs", test_long_runs)                                                              \
    TEST("arguments", test_arguments)                                                              \
    TEST("predicate", test_predicate)                                                              \
    TEST("against-cub", test_against_cub)                                                          \
    TEST("huge", test_huge)

#define DECLARE_TEST(name, function) void function(void);
EACH_TEST(DECLARE_TEST)

#ifdef __cplusplus
}
#endif
