/// @file
/// A type's keys in rising order, and how NumPy 2 compares one with a Python number.
///
/// A key's *rank* is its position in that order, from 0. NaN has none. The ranks of every float
/// type are those of the doubles, and each double stands for the key that it rounds to.
#pragma once

#include "expression.h"

/// Where a key lies from a number.
typedef enum { BELOW, SAME, ABOVE, UNORDERED } Order;

/// The rank of the largest key.
uint64_t key_last_rank(NpyType type);

/// The key of this rank. A bool is its byte.
CompactNumber key_at(NpyType type, uint64_t rank);

/// Compares a key from key_at, or NaN, with a number.
Order key_order(NpyType type, CompactNumber key, Literal number);
