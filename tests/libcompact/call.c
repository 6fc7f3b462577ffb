#include "call.h"

#include "inputs.h"

#include <inttypes.h>
#include <math.h>

size_t out_item_bytes(const Call *call)
{
    return has_indices(call) ? sizeof(uint64_t) : call->item_bytes;
}

size_t second_start(const Call *call)
{
    size_t start = call->capacity * out_item_bytes(call) + GUARD_BYTES;
    return call->operation == RUNS ? start - (call->out_offset + start) % call->length_bytes
                                   : start;
}

size_t out_bytes(const Call *call)
{
    if (call->operation < RUNS)
        return call->capacity * out_item_bytes(call);
    return second_start(call) + (call->operation == RUNS ? call->capacity * call->length_bytes
                                                         : call->rest_capacity * call->item_bytes);
}

size_t flag_bytes(const Call *call)
{
    return kind_of(call) == COMPACT_BY_MASK ? (call->bit_offset + call->length + 7) / 8
                                            : call->length;
}

Call plain_call(Operation operation, uint64_t length, size_t item_bytes)
{
    CompactType type = item_bytes >= 8   ? COMPACT_INT64
                       : item_bytes >= 4 ? COMPACT_INT32
                       : item_bytes >= 2 ? COMPACT_INT16
                                         : COMPACT_INT8;
    return (Call){
        .operation = operation,
        .length = length,
        .item_bytes = item_bytes,
        .test = {type, item_bytes - key_bytes_of(type), COMPACT_GREATER, .value = compact_int(0)},
        .flag_percent = 50,
        .capacity = operation == COUNT ? 0 : length,
        .rest_capacity = length,
        .length_bytes = length % 2 ? 4 : 8,
        .seed = length + item_bytes,
    };
}

typedef struct {
    uint64_t seed, rolls;
} Dice;

static uint64_t roll(Dice *dice, uint64_t sides)
{
    return input_bits(dice->seed, dice->rolls++) % sides;
}

// A number from anywhere in the type's range, so that any share of random keys may pass.
static CompactNumber random_number(Dice *dice, CompactType type)
{
    unsigned bits = 8 * key_bytes_of(type);
    uint64_t raw = roll(dice, UINT64_MAX);
    if (type >= COMPACT_FLOAT16) {
        int exponents = type == COMPACT_FLOAT16 ? 16 : bits == 64 ? 1024 : 128;
        double fraction = (double)(int64_t)raw * 0x1p-63;
        return compact_real(ldexp(fraction, (int)roll(dice, 2 * exponents) - exponents));
    }
    return type >= COMPACT_UINT8 ? compact_uint(raw >> (64 - bits))
                                 : compact_int((int64_t)raw >> (64 - bits));
}

static CompactTest random_test(Dice *dice, CompactType type, size_t item_bytes)
{
    unsigned key_bytes = key_bytes_of(type);
    CompactTest test = {.type = type, .op = (CompactOp)roll(dice, COMPACT_ALL_BITS + 1)};
    test.offset = roll(dice, item_bytes - key_bytes + 1);
    if (roll(dice, 2))
        test.offset -= test.offset % key_bytes;
    test.value = random_number(dice, type);
    test.upper = random_number(dice, type);
    if (test.op == COMPACT_ALL_BITS) {
        test.value = compact_uint(0);
        for (uint64_t bits = roll(dice, 7); bits > 0; bits--)
            test.value.as.unsigned_integer |= UINT64_C(1) << roll(dice, 8 * key_bytes);
    }
    return test;
}

static size_t random_item_bytes(Dice *dice, unsigned key_bytes)
{
    static const size_t RECORDS[] = {8, 12, 16, 24, 32, 48, 64, 128, 256, 2048, 2049, 20000};
    switch (roll(dice, 4)) {
    case 0:
        return RECORDS[roll(dice, COUNT_OF(RECORDS))];
    case 1:
        return key_bytes + roll(dice, UINT64_C(2) << roll(dice, 9));
    default:
        return key_bytes;
    }
}

// As likely aligned to a cache line, as to the item, as to nothing.
static unsigned random_offset(Dice *dice, size_t item_bytes)
{
    size_t alignments[] = {MAX_OFFSET, item_bytes & -item_bytes, 1};
    size_t alignment = alignments[roll(dice, COUNT_OF(alignments))];
    return (unsigned)(roll(dice, MAX_OFFSET) / alignment * alignment);
}

// Cuts the items into columns, anywhere but through the key.
static void cut_at_random(Dice *dice, Call *call)
{
    size_t key = call->test.offset;
    uint64_t odds = 1 + roll(dice, 4);
    call->cut_unit = (call->item_bytes / CUT_BITS + 1) << 2 * roll(dice, 2);
    call->cuts = 1;
    for (size_t i = 1, cut; (cut = i * call->cut_unit) < call->item_bytes; i++)
        if (roll(dice, odds) == 0 && (cut <= key || cut >= key + key_bytes_of(call->test.type)))
            call->cuts |= UINT64_C(1) << i;
}

Call random_call(uint64_t seed, size_t max_bytes)
{
    static const unsigned PERCENTS[] = {0, 1, 10, 50, 90, 99, 100};
    Dice dice = {seed, 0};
    Call call = {.operation = (Operation)roll(&dice, seed % 2 ? OPERATIONS : PARTITION + 1),
                 .seed = seed};
    CompactType type = (CompactType)roll(&dice, COMPACT_BFLOAT16 + 1);
    call.item_bytes = random_item_bytes(&dice, key_bytes_of(type));
    call.test = random_test(&dice, type, call.item_bytes);
    call.flag_percent = PERCENTS[roll(&dice, COUNT_OF(PERCENTS))];

    size_t bytes = max_bytes >> roll(&dice, 1 + roll(&dice, 18));
    call.length = roll(&dice, bytes / call.item_bytes + 2) % (max_bytes / call.item_bytes + 1);
    call.capacity = call.operation == COUNT ? 0 : call.length;
    if (call.operation != PARTITION && roll(&dice, 4) == 0)
        call.capacity = roll(&dice, call.capacity + 1);
    call.rest_capacity = roll(&dice, 4) ? call.length : roll(&dice, call.length + 1);
    call.length_bytes = 4 << roll(&dice, 2);

    bool selects = call.operation <= MASKED;
    call.bit_offset = roll(&dice, 200);
    call.invert = roll(&dice, 2);
    call.indirect = selects && roll(&dice, 3) == 0;
    call.live = roll(&dice, call.length + call.length / 4 + 2) >> roll(&dice, 1 + roll(&dice, 8));
    call.in_place = selects && roll(&dice, 3) == 0;
    if (selects && !call.in_place && roll(&dice, 3) == 0)
        cut_at_random(&dice, &call);
    call.in_offset = random_offset(&dice, call.item_bytes);
    call.flags_offset = random_offset(&dice, 1);
    call.out_offset = random_offset(&dice, out_item_bytes(&call));
    if (has_indices(&call))
        call.out_offset -= call.out_offset % sizeof(uint64_t);
    return call;
}

static CompactFilter filter_of(const Call *call, Buffers buffers)
{
    return (CompactFilter){kind_of(call), call->test, .flags = buffers.flags,
                           .mask = {buffers.flags, call->bit_offset, call->invert}};
}

static CompactStatus call_on_table(CompactWorkspace work, const Call *call, Buffers buffers)
{
    CompactColumn columns[MAX_COLUMNS];
    CompactTable table = {columns, 0, call->length, call->indirect ? buffers.live : NULL};
    CompactFilter filter = filter_of(call, buffers);
    for (size_t byte = 0; byte < call->item_bytes; table.column_count++) {
        size_t bytes = column_of(call, byte).bytes;
        columns[table.column_count] =
            (CompactColumn){(const char *)buffers.in + byte * call->length,
                            (char *)buffers.out + byte * call->capacity, bytes};
        if (byte <= call->test.offset) {
            filter.column = table.column_count;
            filter.test.offset = call->test.offset - byte;
        }
        byte += bytes;
    }
    return compact_select_columns(work, table, filter, call->capacity, buffers.count);
}

CompactStatus make_call(CompactWorkspace work, const Call *call, Buffers buffers)
{
    CompactInput in = {buffers.in, call->length, call->item_bytes};
    CompactOutput out = {buffers.out, call->capacity, buffers.count};
    if (call->cuts)
        return call_on_table(work, call, buffers);
    if (call->indirect)
        return compact_select_indirect(work, in, buffers.live, filter_of(call, buffers), out);
    switch (call->operation) {
    case SELECT:
        return compact_select(work, in, call->test, out);
    case FLAGGED:
        return compact_select_flagged(work, in, buffers.flags, out);
    case MASKED:
        return compact_select_masked(work, in, filter_of(call, buffers).mask, out);
    case INDICES:
        return compact_indices(work, in, call->test, out);
    case COUNT:
        return compact_count(work, in, call->test, buffers.count);
    case PARTITION:
        return compact_partition(work, in, call->test, out);
    case FLAGGED_INDICES:
    case MASKED_INDICES:
        return compact_indices_by(work, (CompactInput){.length = in.length},
                                  filter_of(call, buffers), out);
    case UNIQUE:
    case RUNS:
        return compact_unique(work, in,
                              (CompactRuns){call->test.type, call->test.offset,
                                            call->operation == RUNS ? buffers.second : NULL,
                                            call->length_bytes},
                              out);
    default:
        return compact_partition_copy(work, in, filter_of(call, buffers), out,
                                      (CompactRest){buffers.second, call->rest_capacity});
    }
}

void fail_call(const Call *call, const char *what)
{
    static const char *const NAMES[] = {
        "select",    "flagged",         "masked",         "indices", "count",
        "partition", "flagged indices", "masked indices", "unique",  "runs",
        "split",     "flagged split",   "masked split"};
    die("%s: %s%s of %" PRIu64 " items of %zu bytes, capacity %" PRIu64 "; key type %d at byte "
        "%zu, operator %d, value 0x%" PRIx64 "; offsets %u in, %u out, %u flags, %u bits; %" PRIu64
        " live; cuts 0x%" PRIx64 "; seed %" PRIu64,
        what, NAMES[call->operation], call->in_place ? " in place" : "", call->length,
        call->item_bytes, call->capacity, call->test.type, call->test.offset, call->test.op,
        call->test.value.as.unsigned_integer, call->in_offset, call->out_offset, call->flags_offset,
        call->bit_offset, live_length(call), call->cuts, call->seed);
}
