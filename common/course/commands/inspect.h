/// @file
/// Choosing the one answer that `trace` or `profile` looks into.
#pragma once

#include "judge/judge.h"

/// Reads the rest of a `command`'s arguments: an exercise or a chapter, --solution, --file, and the
/// check's options that are `passed_on`. A starter is judged as it stands.
Answer take_answer(Words arguments, const char *command, Words passed_on);
