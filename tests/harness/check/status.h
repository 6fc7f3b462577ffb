/// @file
/// What a check's exit status tells the judge.
#pragma once

/// The answer failed, and may deserve partial credit: --lenient decides.
enum { CHECK_EXIT_COUNTED = 5 };
