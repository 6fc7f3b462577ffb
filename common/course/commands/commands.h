/// @file
/// The commands, which help.txt describes. Each takes what follows its name, and gives the exit
/// status.
#pragma once

#include "project/manifest.h"

int bench_command(Words arguments);
int check_command(Words arguments);
int demo_command(Words arguments);
int give_command(Words arguments);
int handin_command(Words arguments);
int hint_command(Words arguments);
int profile_command(Words arguments);
int reset_command(Words arguments);
int run_command(Words arguments);
int select_command(Words arguments);
int shell_command(Words arguments);
int sim_command(Words arguments);
int test_command(Words arguments);
int trace_command(Words arguments);
int update_command(Words arguments);
int watch_command(Words arguments);

/// For the Python tools: a verdict on any file, the manifest, and the benchmark's tables.
int judge_command(Words arguments);
int costs_command(Words arguments);
int starters_command(Words arguments);
int manifest_command(Words arguments);
int speeds_command(Words arguments);

/// For CTest: one test, and the summary after all of them.
int ctest_command(Words arguments);
int ctest_summary_command(Words arguments);

/// Prints an exercise's next hint. The build folder remembers how many it has had.
void give_hint(const Exercise *exercise);
