/// @file
/// Writing down what each warp did, for the trace player. Without steps_open, nothing here does
/// anything.
///
/// The file is text, and has the same calls as the recording. Arrays and files are numbered from 0
/// in each call. An array's first numbers are those that its buffer has in the recording.
///
///     call
///     array KIND BYTES ITEM_BYTES NAME   KIND is input, output, other or shared; 0 is no item size
///     states ARRAY NAMES                 it holds tile states, with these names for their flags
///     file PATH
///     launch BLOCKS THREADS KERNEL
///     set ARRAY OFFSET BYTES WORDS       what the host has put there
///     step BLOCK WARP FILE LINE ACTION LANES ...     one instruction; ACTION is as in SimEvent
///         ... ARRAY BYTES OFFSETS WORDS OLD_WORDS    an access. A read of an input has no WORDS
///         ... OFFERS RESULTS SOURCE_LANES            a warp intrinsic
///     spin                               the last step repeats a poll; more repeats are left out
///     race BLOCK THREAD FILE LINE ARRAY OFFSET read|write     one side of the first finding
///     fault FILE LINE                    the first finding has just been made
///     cut                                the remaining steps are left out
///     end                                any `set` after this is from after the last kernel
///
/// Plurals are lists, lane by lane, with commas. FIRST:STRIDE:COUNT stands for evenly spaced
/// numbers. A word is 4 bytes, or all of a smaller access.
#pragma once

/// Starts a new file.
void steps_open(const char *path);

/// Starts to follow a call, after the simulator has been reset for it.
void steps_begin_call(void);

/// Ends the call.
void steps_end_call(void);
