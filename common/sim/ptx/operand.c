// Turns every operand into a row: numbers and addresses become constants, and special registers
// become ordinary ones that are filled on entry. The machine then has one kind of operand to read.
#include "decoder.h"
#include "variable.h"

static const struct {
    const char *name;
    SpecialKind kind;
    uint64_t argument;
} SPECIALS[] = {
    {"%tid", SPECIAL_THREAD_INDEX, 0},
    {"%ntid", SPECIAL_BLOCK_SIZE, 0},
    {"%ctaid", SPECIAL_BLOCK_INDEX, 0},
    {"%nctaid", SPECIAL_GRID_SIZE, 0},
    {"%laneid", SPECIAL_LANE, 0},
    {"%lanemask_lt", SPECIAL_LANE_MASK, LESS},
    {"%lanemask_le", SPECIAL_LANE_MASK, LESS | EQUAL},
    {"%lanemask_eq", SPECIAL_LANE_MASK, EQUAL},
    {"%lanemask_ge", SPECIAL_LANE_MASK, GREATER | EQUAL},
    {"%lanemask_gt", SPECIAL_LANE_MASK, GREATER},
    {"%warpid", SPECIAL_WARP, 0},
    {"%smid", SPECIAL_MULTIPROCESSOR, 0},
    {"%dynamic_smem_size", SPECIAL_DYNAMIC_SHARED_BYTES, 0},
    {"%envreg1", SPECIAL_GRID_BARRIER, 32},
    {"%envreg2", SPECIAL_GRID_BARRIER, 0},
};

Row new_register(Decoder *decoder)
{
    return (Row)decoder->function->register_count++;
}

Row constant_row(Decoder *decoder, uint64_t value)
{
    Function *function = decoder->function;
    for (size_t i = 0; i < function->constants.count; i++)
        if (function->constants.items[i].lane[0] == value)
            return ~(Row)i;
    Lanes constant;
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        constant.lane[lane] = value;
    APPEND(function->constants, constant);
    return ~(Row)(function->constants.count - 1);
}

static Row special_row(Decoder *decoder, SpecialKind kind, uint64_t argument)
{
    Function *function = decoder->function;
    for (size_t i = 0; i < function->specials.count; i++) {
        const Special *special = &function->specials.items[i];
        if (special->kind == kind && special->argument == argument)
            return special->row;
    }
    Row row = new_register(decoder);
    APPEND(function->specials, (Special){kind, argument, row});
    return row;
}

Row emit_step(Decoder *decoder, const char *mnemonic, Row a, Row b)
{
    Instruction *step = emit(decoder, mnemonic);
    step->sources[0] = a;
    step->sources[1] = b;
    step->source_count = 2;
    step->result_count = 1;
    return step->results[0] = new_register(decoder);
}

static uint64_t take_axis(Lexer *lexer)
{
    if (accept_token(lexer, ".x"))
        return 0;
    if (accept_token(lexer, ".y"))
        return 1;
    expect(lexer, ".z");
    return 2;
}

static Row predefined_row(Decoder *decoder, Token name, bool *known)
{
    for (size_t i = 0; i < COUNT_OF(SPECIALS); i++) {
        if (!token_is(name, SPECIALS[i].name))
            continue;
        bool has_axis = SPECIALS[i].kind <= SPECIAL_GRID_SIZE;
        return special_row(decoder, SPECIALS[i].kind,
                           has_axis ? take_axis(&decoder->lexer) : SPECIALS[i].argument);
    }
    if (token_is(name, "%clock") || token_is(name, "%clock64") || token_is(name, "%globaltimer"))
        return emit_step(decoder, "clock.u64", ZERO_ROW, ZERO_ROW);
    if (token_is(name, "WARP_SZ"))
        return constant_row(decoder, WARP_LANES);
    if (token_is(name, "%reserved_smem_offset_1"))
        return constant_row(decoder, shared_address(decoder->function->module, RESERVED_SHARED));
    *known = false;
    return ZERO_ROW;
}

static void count_shared(Decoder *decoder, const Symbol *variable)
{
    for (size_t i = 0; i < decoder->shared_used.count; i++)
        if (decoder->shared_used.items[i] == variable->value)
            return;
    APPEND(decoder->shared_used, variable->value);
    decoder->function->shared_bytes += variable->size;
}

static Row symbol_row(Decoder *decoder, Symbol *symbol)
{
    if (symbol->kind == SYMBOL_REGISTER) {
        if (!symbol->value)
            symbol->value = (uint64_t)new_register(decoder);
        return (Row)symbol->value;
    }
    if (symbol->kind == SYMBOL_FRAME)
        return special_row(decoder, SPECIAL_FRAME_ADDRESS, symbol->value);
    if (symbol->kind == SYMBOL_SHARED)
        count_shared(decoder, symbol);
    return constant_row(decoder, symbol_address(decoder->function->module, symbol));
}

static Row take_value(Decoder *decoder, Type type, bool *known)
{
    if (at_literal(&decoder->lexer))
        return constant_row(decoder, literal_as(type, take_literal(&decoder->lexer)));
    Token name = take(&decoder->lexer);
    Symbol *symbol = symbols_find(decoder->symbols, name);
    return symbol ? symbol_row(decoder, symbol) : predefined_row(decoder, name, known);
}

Row take_operand(Decoder *decoder, Type type, bool *known)
{
    if (accept_token(&decoder->lexer, "!"))
        return emit_step(decoder, "not.pred", take_value(decoder, type, known), ZERO_ROW);
    Row row = take_value(decoder, type, known);
    if (accept_token(&decoder->lexer, "+"))
        return emit_step(decoder, "add.u64", row, take_value(decoder, type, known));
    return row;
}

Row take_result(Decoder *decoder, size_t *bits, bool *known)
{
    Token name = take(&decoder->lexer);
    Symbol *symbol = symbols_find(decoder->symbols, name);
    if (symbol && symbol->kind == SYMBOL_REGISTER) {
        *bits = symbol->size;
        return symbol_row(decoder, symbol);
    }
    *bits = 0;
    *known &= token_is(name, "_");
    return SINK_ROW;
}

Address take_address(Decoder *decoder, Space space, bool *known)
{
    Lexer *lexer = &decoder->lexer;
    const Symbol *symbol = symbols_find(decoder->symbols, lexer->token);
    if (symbol && symbol->kind == SYMBOL_SHARED)
        space = SPACE_SHARED;
    Address address = {.base = take_value(decoder, (Type){0}, known), .space = space};
    while (accept_token(lexer, "+") || token_is(lexer->token, "-"))
        address.offset += take_literal(lexer).bits;
    *known &= accept_token(lexer, "]");
    return address;
}
