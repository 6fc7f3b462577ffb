/// @file
/// Tickets and tile states. They are in look_back.cuh, with the look-back that reads them.
#pragma once

#include "look_back.cuh"
