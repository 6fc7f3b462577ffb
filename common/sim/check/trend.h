/// @file
/// Tells a long kernel from an endless one, by watching where its loops are heading.
///
/// A loop ends when one of its comparisons changes its outcome, or an address leaves its buffer. So
/// each lane's comparisons and addresses are followed: one that moves steadily towards that point
/// is progress. An inner loop's comparison soon stops counting, since it keeps starting again.
#pragma once

#include "sim/machine/machine.h"

/// Where the running threads are heading. A later value outweighs an earlier one.
typedef enum {
    TREND_STILL,    ///< Every comparison stands still.
    TREND_RECEDING, ///< Some move away from their end.
    TREND_UNCLEAR,  ///< Some move both ways, or have not run often enough to tell.
    TREND_ENDING,   ///< One is on its way to changing.
} Trend;

/// Follows an instruction that is about to run.
void trend_follow(const Warp *warp, const Instruction *in, LaneMask lanes);

/// The trend of all that has run since instruction number `since`.
Trend trend_since(uint64_t since);

/// The branch that closes the outermost loop that a warp has gone round since then, which has the
/// line of its `for` or `while`; or NULL.
const Instruction *trend_outer_loop(const Warp *warp, uint64_t since);

/// Forgets all that was followed.
void trend_forget(void);
