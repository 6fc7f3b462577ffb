/// @file
/// Synthetic photons, and their hits as the CPU finds them, for chapter 6's program and its checks.
#pragma once

#include "host/inputs.h"
#include "records.h"

/// The flag of a photon that a sensor has detected. Opticks uses this bit too.
enum { PHOTON_DETECTED = 0x40 };

/// Random flags that have every bit of `mask`, or all of them but one. Mask 0 always matches.
static inline uint32_t make_flags(uint64_t bits, uint32_t mask, bool hit)
{
    uint32_t flags = (uint32_t)bits | mask;
    if (hit || mask == 0)
        return flags;
    uint32_t from_a_random_bit = mask & (UINT32_MAX << (bits >> 59));
    uint32_t choices = from_a_random_bit ? from_a_random_bit : mask;
    return flags & ~(choices & -choices);
}

/// Photon number `index` of the set that `seed` names.
static inline Photon make_photon(uint64_t seed, unsigned index, uint32_t mask, bool hit)
{
    uint64_t bits = input_bits(seed, index);
    float x = (float)(bits % 1000003) / 1000003;
    Photon photon = {.position = {900 * x, -700 * x, 500 * x}, .time = 100 * x};
    for (int axis = 0; axis < 3; axis++) {
        photon.direction[axis] = x / (float)(2 + axis);
        photon.polarisation[axis] = -x / (float)(5 + axis);
    }
    photon.weight = 1 + x;
    photon.wavelength = 400 + 300 * x;
    photon.boundary = (uint32_t)(bits % 97);
    photon.sensor = (uint32_t)(bits % 17612);
    photon.index = index;
    photon.flags = make_flags(bits, mask, hit);
    return photon;
}

/// Whether `flags` have every bit of `mask`.
static inline bool cpu_is_hit(uint32_t flags, uint32_t mask)
{
    return (mask & ~flags) == 0;
}

/// Copies the hits to `hits`, in order, and returns how many there are. It can work in place.
static inline unsigned cpu_hits(const Photon *photons, unsigned n, uint32_t mask, Photon *hits)
{
    unsigned count = 0;
    for (unsigned i = 0; i < n; i++)
        if (cpu_is_hit(photons[i].flags, mask))
            hits[count++] = photons[i];
    return count;
}
