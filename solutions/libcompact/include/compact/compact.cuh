/// @file
/// libcompact's select with the caller's own predicate, for CUDA C++17 or later.
///
///     struct IsEven {
///         __device__ bool operator()(int x) const { return x % 2 == 0; }
///     };
///     compact_select_if(work, d_in, n, IsEven{}, CompactOutput{d_out, capacity, d_count});
#pragma once

#include "compact.h"
#include "detail/gather.cuh"
#include "detail/launch.cuh"
#include "detail/numbers.cuh"
#include "detail/records.cuh"

#include <string.h>
#include <type_traits>

namespace compact_detail {

/// The marker that asks a caller's predicate.
template <typename Item, typename Predicate>
struct PredicateMarker {
    Predicate predicate;

    __device__ bool keeps(const Item &item) const
    {
        if constexpr (std::is_invocable_v<const Predicate &, const Item &>) {
            return predicate(item);
        } else {
            Predicate copy = predicate; // A kernel's parameter cannot be changed.
            return copy(item);
        }
    }

    __device__ void prefetch(Tile) const {}

    template <unsigned BYTES>
    __device__ unsigned mark(const CompactPlan &, Tile, const Batch<BYTES> &batch) const
    {
        return batch.bits_where([&](Unsigned<BYTES> bits, bool wanted) {
            alignas(Item) char item[BYTES];
            memcpy(item, &bits, BYTES);
            return wanted && keeps(*(const Item *)item);
        });
    }

    __device__ unsigned mark(const CompactPlan &, Tile part, const char *items, size_t,
                             unsigned *marks) const
    {
        return mark_each(
            items, (unsigned)sizeof(Item), part.length, marks,
            [&](const char *item, bool wanted) { return wanted && keeps(*(const Item *)item); });
    }
};

/// Plans the select, and queues one of the movers that items of this size may get.
template <typename Item, typename Predicate>
CompactStatus select_if(CompactWorkspace work, const CompactRequest &request, Predicate predicate)
{
    static_assert(std::is_trivially_destructible_v<Item>, "items are moved as bytes");
    static_assert(sizeof(Item) <= COMPACT_PART_BYTES && alignof(Item) <= VECTOR_BYTES,
                  "for larger items, write flags and call compact_select_flagged");
    if ((uintptr_t)request.in.items % alignof(Item) != 0)
        return COMPACT_MISALIGNED;
    CompactLaunch launch;
    CompactStatus status = compact_plan(work, &request, &launch);
    if (status != COMPACT_OK)
        return status;

    using Marker = PredicateMarker<Item, Predicate>;
    constexpr size_t BYTES = sizeof(Item);
    if constexpr (BYTES <= 4 || BYTES == 6 || BYTES == 8)
        if (launch.mover == COMPACT_NUMBERS)
            return queue(work, launch, NumberMover<BYTES, Marker>{{predicate}});
    if constexpr (BYTES >= COMPACT_MIN_GATHER_BYTES)
        if (launch.mover == COMPACT_GATHER)
            return queue(work, launch,
                         GatherMover<Marker>{
                             {{predicate}}, 1, {{request.in.items, request.out.items, BYTES}}});
    return queue(work, launch, RecordMover<Marker>{{predicate}});
}

} // namespace compact_detail

/// As compact_select, keeping the items for which `predicate(item)` is true on the device.
///
/// The predicate is called exactly once for each item, in no particular order, and for nothing
/// else. It may be given a copy of the item, and may itself be a copy. An item is a type of up to
/// 2,048 bytes that can be moved as bytes. `device_length`, if given, is as for
/// compact_select_indirect.
template <typename Item, typename Predicate>
static CompactStatus compact_select_if(CompactWorkspace work, const Item *items, uint64_t length,
                                       Predicate predicate, CompactOutput out,
                                       const uint64_t *device_length = nullptr)
{
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM // Static, since a program's files may differ in this.
    work.stream = work.stream ? work.stream : cudaStreamPerThread;
#endif
    CompactRequest request = {};
    request.in = {items, length, sizeof(Item)};
    request.out = out;
    request.device_length = device_length;
    return compact_detail::select_if<Item>(work, request, predicate);
}
