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
enum { KINDS = 16 };

/// Between them, the kinds use every mover with every marker. Each has about `bytes` of items.
Call call_of_kind(unsigned kind, size_t bytes);

// shapes.c
void test_no_items(void);
void test_lengths(void);
void test_misaligned(void);
void test_capacity(void);
void test_large_records(void);
void test_flag_values(void);
void test_masks(void);
void test_many_columns(void);
void test_random(void);

// scratch.c
void test_scratch_size(void);
void test_scratch_address(void);
void test_epoch_wrap(void);
void test_unprepared(void);
void test_graph(void);
void test_in_place(void);
void test_one_launch(void);

// neighbors.cu
void test_first_use(void);
void test_one_block(void);
void test_far_behind(void);
void test_held_sms(void);

void test_per_thread(void);  // per_thread.cu
void test_plans(void);       // plans.c
void test_comparisons(void); // comparisons.c
void test_chain(void);       // chain.c
void test_arguments(void);   // arguments.c
void test_predicate(void);   // predicate.cu
void test_against_cub(void); // against_cub.cu
void test_huge(void);        // huge.cu

#ifdef __cplusplus
}
#endif
