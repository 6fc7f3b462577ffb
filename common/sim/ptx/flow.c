#include "flow.h"

bool is_opcode(const Instruction *in, const char *name)
{
    return strncmp(in->opcode->name, name, strlen(name)) == 0;
}

bool leads_to(const Instruction *from, const Instruction *to, bool within_warp)
{
    const Function *function = from->function;
    bool *seen = allocate(function->code.count + 1, sizeof *seen);
    LIST(const Instruction *) open = {0};
    APPEND(open, from);
    while (open.count) {
        const Instruction *in = open.items[--open.count];
        if (is_opcode(in, "bar") && (within_warp || !is_opcode(in, "bar.warp")))
            continue;
        size_t next = (size_t)(in - function->code.items) + 1;
        bool goes_on = !(in->opcode->traits & ENDS) || in->guard != ZERO_ROW;
        size_t places[] = {goes_on ? next : function->code.count,
                           in->opcode->traits & BRANCHES ? in->target : function->code.count};
        for (size_t i = 0; i < 2; i++) {
            if (!seen[places[i]] && places[i] < function->code.count)
                APPEND(open, &function->code.items[places[i]]);
            seen[places[i]] = true;
        }
    }
    bool found = to->function == function && seen[to - function->code.items];
    free((void *)open.items);
    free(seen);
    return found;
}

bool same_address(const Instruction *a, const Instruction *b)
{
    Address one = a->addresses[0], other = b->addresses[0];
    const Lanes *constants = a->function->constants.items;
    if (!a->address_count || !b->address_count || one.offset != other.offset)
        return false;
    if (one.base < 0 && other.base < 0)
        return constants[~one.base].lane[0] == constants[~other.base].lane[0];
    return one.base == other.base;
}

static bool sets_any(const Instruction *in, const bool *rows)
{
    for (unsigned i = 0; i < in->result_count; i++)
        if (rows[in->results[i]])
            return true;
    return false;
}

/// Marks the registers that a value is computed from. The caller frees them.
static bool *rows_behind(const Function *function, Row row)
{
    bool *rows = allocate(function->register_count, sizeof *rows);
    if (row > SINK_ROW)
        rows[row] = true;
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH_INSTRUCTION (in, function)
            for (unsigned i = 0; i < in->source_count && sets_any(in, rows); i++)
                if (in->sources[i] > SINK_ROW && !rows[in->sources[i]])
                    grew = rows[in->sources[i]] = true;
    }
    return rows;
}

bool feeds(const Instruction *in, Row row)
{
    bool *rows = rows_behind(in->function, row);
    bool is_behind = sets_any(in, rows);
    free(rows);
    return is_behind;
}

Inputs inputs_of(const Function *function, Row row)
{
    Inputs inputs = {0};
    bool *rows = rows_behind(function, row);
    FOR_EACH_INSTRUCTION (in, function)
        if (sets_any(in, rows))
            inputs.data |= in->address_count ? in->space != SPACE_PARAM || !function->is_kernel
                                             : strstr(in->opcode->name, "sync") != NULL;
    for (size_t i = 0; i < function->specials.count; i++) {
        Special special = function->specials.items[i];
        inputs.thread_index |= rows[special.row] && special.kind == SPECIAL_THREAD_INDEX;
        inputs.block_index |= rows[special.row] && special.kind == SPECIAL_BLOCK_INDEX;
    }
    free(rows);
    return inputs;
}
