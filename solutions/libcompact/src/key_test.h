/// @file
/// Every comparison, on every type, in one form that is cheap on the device.
///
/// A key is a top bit and a *magnitude*: its other bits. Among keys with the same top bit, the
/// value rises or falls steadily with the magnitude, in integers and floats alike. So those that
/// pass a comparison are one range of magnitudes for each top bit, and one kernel serves all.
#pragma once

#include <compact/compact.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The magnitudes from `first` to just before `first + count`.
typedef struct {
    uint64_t first; ///< The smallest.
    uint64_t count; ///< How many there are.
} Magnitudes;

/// Passes a key if `key & mask` is in the range for its top bit, or with `invert`, if it is not.
typedef struct {
    unsigned key_bytes; ///< 1, 2, 4 or 8.
    uint64_t top;       ///< The top bit.
    uint64_t mask;      ///< Never has that.
    Magnitudes clear;   ///< For keys whose top bit is clear.
    Magnitudes set;     ///< For keys whose top bit is set.
    bool invert;        ///< For "not equal", which so keeps NaN.
} KeyTest;

/// Two keys are equal if their bits are, or if both magnitudes are 0, unless one is over infinity.
typedef struct {
    uint64_t magnitude; ///< The mask for that. An integer's is every bit,
    uint64_t infinity;  ///< as is this.
} KeyEquality;

/// The size of a key, or 0 if there is no such type.
unsigned compact_key_bytes(CompactType type);

/// Checks the key of a caller's runs, for items of this size, and says when two are equal.
CompactStatus compact_key_equality(const CompactRuns *runs, size_t item_bytes, KeyEquality *result);

/// Checks a caller's test, for items of this size, and translates it.
CompactStatus compact_key_test(const CompactTest *test, size_t item_bytes, KeyTest *result);

/// The same test for an item of up to 8 bytes, read as one integer, whose key is at `offset`.
KeyTest compact_whole_item_test(KeyTest test, size_t offset);

#ifdef __cplusplus
}
#endif
