/// @file
/// A block's critical path, which other blocks on its SM have to hide.
///
/// A warp's loads count as in flight together, and so as one round trip, until it reaches something
/// that ptxas will not move a load above: a loop's next iteration, a barrier, a warp intrinsic or a
/// store to global memory. Each of those clears Warp.loading. A wait for copies clears `copying`.
#pragma once

#include "sim/machine/request.h"

/// Makes a warp wait for as long as an access to global memory takes.
void path_add_round_trip(Warp *warp, const Instruction *in);

/// Adds what a warp's request to global memory makes it wait for.
void path_note_access(const Access *access);

/// Makes the warps at a barrier wait for the slowest of them.
void path_meet(Block *block, const Barrier *barrier);

/// Adds a block that has ended to its launch.
void path_end_block(const Block *block);
