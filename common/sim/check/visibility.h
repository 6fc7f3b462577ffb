/// @file
/// What a strong access sees and passes on: releases, acquires, and stale values.
#pragma once

#include "sim/machine/request.h"

/// The bytes that a load gets, and their ByteStates or NULL.
typedef struct {
    const uint8_t *bytes, *states;
} View;

/// Acquires what a strong read may. A hostile schedule may answer a load with an older value.
View strong_read(const Access *access);

/// Releases what a strong write does. Call it before the bytes change.
void strong_write(const Access *access);

/// Ends the life of any older value, since a plain write is about to replace the bytes.
void plain_write(const Access *access);
