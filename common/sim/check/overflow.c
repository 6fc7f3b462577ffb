#include "overflow.h"

#include "sim/ptx/flow.h"

/// The result that an instruction would have had with no limit on its width.
static int64_t exact_result(const Access *access, const Instruction *in, int32_t result)
{
    int64_t sources[3];
    for (unsigned i = 0; i < COUNT_OF(sources); i++)
        sources[i] = (int32_t)source(access->warp, in, i, access->lane);
    const char *name = in->opcode->name;
    if (strcmp(name, "add") == 0) {
        for (unsigned i = 0; i < 2; i++) // A counter's old value is gone, but can be worked out.
            if (in->sources[i] == in->results[0])
                sources[i] = (int32_t)(uint32_t)(result - sources[1 - i]);
        return sources[0] + sources[1];
    }
    if (strcmp(name, "mul.lo") == 0 || strcmp(name, "mad.lo") == 0)
        return sources[0] * sources[1] + sources[2];
    return strcmp(name, "shl") == 0 ? sources[0] * (INT64_C(1) << (sources[1] & 31)) : result;
}

static bool has_overflowed(const Access *access, const Instruction *in)
{
    if (in->type.kind != TYPE_INTEGER || in->type.bits != 32)
        return false;
    int32_t result = (int32_t)operand(access->warp, in->results[0])->lane[access->lane];
    int64_t exact = exact_result(access, in, result);
    return result < 0 && exact > INT32_MAX && (uint32_t)exact == (uint32_t)result;
}

static bool converts_unshared(const Access *access, const Instruction *in)
{
    return strcmp(in->opcode->name, "cvta.to") == 0 && in->space == SPACE_SHARED &&
           source(access->warp, in, 0, access->lane) &&
           !in_window(source(access->warp, in, 0, access->lane), SHARED_WINDOW);
}

static const Instruction *find_behind(const Access *access,
                                      bool (*is_cause)(const Access *, const Instruction *))
{
    const Instruction *user = access->instruction;
    FOR_EACH_INSTRUCTION (in, user->function)
        for (unsigned i = 0; i < user->address_count; i++)
            if (in->opcode->compute && is_cause(access, in) && feeds(in, user->addresses[i].base))
                return in;
    return NULL;
}

const Instruction *overflow_behind(const Access *access)
{
    return find_behind(access, has_overflowed);
}

bool pointer_was_not_shared(const Access *access)
{
    return find_behind(access, converts_unshared) != NULL;
}
