/// @file
/// libcompact's select with the caller's own predicate, for CUDA C++17.
///
///     struct IsEven {
///         __device__ bool operator()(int x) const { return x % 2 == 0; }
///     };
///     compact_select_if(work, d_in, n, IsEven{}, CompactOutput{d_out, capacity, d_count});
#pragma once

#include "compact.h"
#include "detail/launch.cuh"
#include "detail/numbers.cuh"
#include "detail/persistent.cuh"
#include "detail/records.cuh"

#include <string.h>
#include <type_traits>

namespace compact_detail {

/// The unsigned integer of 1, 2, 4 or 8 bytes, or void.
template <size_t BYTES>
using Unsigned = std::conditional_t<
    BYTES == 1, uint8_t,
    std::conditional_t<
        BYTES == 2, uint16_t,
        std::conditional_t<BYTES == 4, uint32_t, std::conditional_t<BYTES == 8, uint64_t, void>>>>;

/// A predicate as select_numbers asks it.
template <typename Item, typename Predicate>
struct NumberPredicate {
    using Bits = Unsigned<sizeof(Item)>;
    Predicate predicate;

    __device__ bool keeps(Bits bits) const
    {
        alignas(Item) char item[sizeof(Item)];
        memcpy(item, &bits, sizeof bits);
        return predicate(*(const Item *)item);
    }

    __device__ unsigned mark(Group<Bits> group, unsigned present) const
    {
        return mark_each(group, present, *this);
    }
};

/// A predicate as mark_records asks it.
template <typename Item, typename Predicate>
struct RecordPredicate {
    Predicate predicate;

    template <typename Use>
    __device__ auto with_test(Use use) const
    {
        return use([&](const char *item, bool wanted) {
            return wanted && predicate(*(const Item *)item);
        });
    }
};

} // namespace compact_detail

/// As compact_select, keeping the items for which `predicate(item)` is true on the device.
///
/// The predicate is called exactly once for each item, in no particular order, and for nothing
/// else. It may be given a copy of the item. An item is a plain type of up to 2,048 bytes.
/// `device_length`, if given, is as for compact_select_indirect.
template <typename Item, typename Predicate>
CompactStatus compact_select_if(CompactWorkspace work, const Item *items, uint64_t length,
                                Predicate predicate, CompactOutput out,
                                const uint64_t *device_length = nullptr)
{
    using namespace compact_detail;
    static_assert(std::is_trivially_copyable_v<Item>, "items are moved as bytes");
    static_assert(sizeof(Item) <= COMPACT_MAX_RECORD_BYTES && alignof(Item) <= VECTOR_BYTES,
                  "for larger items, write flags and call compact_select_flagged");
    if ((uintptr_t)items % alignof(Item) != 0)
        return COMPACT_MISALIGNED;

    CompactRequest request = {};
    request.in = CompactInput{items, length, sizeof(Item)};
    request.out = out;
    request.device_length = device_length;
    return plan_and_launch(work, request, [&](const CompactPlan &plan) {
        if constexpr (!std::is_void_v<Unsigned<sizeof(Item)>>) {
            using Choice = NumberPredicate<Item, Predicate>;
            using Bits = typename Choice::Bits;
            if (plan.kernel == COMPACT_PERSISTENT)
                return launch(select_persistent<Bits, Choice>, work.stream, plan, {predicate});
            if (plan.kernel == COMPACT_NUMBERS)
                return launch(select_numbers<Bits, Choice>, work.stream, plan, {predicate});
        }
        using Choice = RecordPredicate<Item, Predicate>;
        return launch_records(work.stream, plan, Choice{predicate}, nullptr);
    });
}
