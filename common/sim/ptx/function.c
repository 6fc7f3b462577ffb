// Decodes a function: its parameters, and the scopes, declarations and labels of its body.
#include "decoder.h"
#include "variable.h"

#include "sim/base/settings.h"

enum { MAX_REGISTERS = 1 << 18, MAX_FRAME_BYTES = 512 * 1024, MAX_NESTING = 256 };

/// Lays a declaration out after those before it, and defines its name.
static Slot take_slot(Decoder *decoder, SymbolKind kind, size_t *bytes_used)
{
    Declaration declaration = take_declaration(&decoder->lexer);
    Slot slot = {round_up(*bytes_used, declaration.alignment), declaration.size};
    *bytes_used = slot.offset + slot.size;
    if (*bytes_used > MAX_FRAME_BYTES)
        syntax_error(&decoder->lexer, "at most 512 KiB of local memory");
    symbols_define(decoder->symbols, declaration.name, kind, slot.offset, slot.size);
    return slot;
}

static Slot take_frame_slot(Decoder *decoder)
{
    return take_slot(decoder, SYMBOL_FRAME, &decoder->function->frame_bytes);
}

static void take_parameters(Decoder *decoder)
{
    Function *function = decoder->function;
    Lexer *lexer = &decoder->lexer;
    while (!accept_token(lexer, ")")) {
        expect(lexer, ".param");
        Slot slot = function->is_kernel
                        ? take_slot(decoder, SYMBOL_PARAMETER, &function->parameter_bytes)
                        : take_frame_slot(decoder);
        APPEND(function->parameters, slot);
        accept_token(lexer, ",");
    }
}

static unsigned take_thread_limit(Lexer *lexer)
{
    uint64_t threads = 1;
    do
        threads = smaller(threads * take_count(lexer, UINT32_MAX), MAX_BLOCK_THREADS);
    while (accept_token(lexer, ","));
    return (unsigned)threads;
}

static void take_header(Decoder *decoder)
{
    Function *function = decoder->function;
    Lexer *lexer = &decoder->lexer;
    if (accept_token(lexer, "(")) {
        expect(lexer, ".param");
        function->result = take_frame_slot(decoder);
        expect(lexer, ")");
    }
    take_name(lexer);
    if (accept_token(lexer, "("))
        take_parameters(decoder);

    function->max_threads = MAX_BLOCK_THREADS;
    while (!accept_token(lexer, "{")) {
        Token word = take(lexer);
        if (token_is(word, ".maxntid") || token_is(word, ".reqntid"))
            function->max_threads = take_thread_limit(lexer);
        else if (token_is(word, ".reqnctapercluster") || token_is(word, ".explicitcluster"))
            give_up("%s needs thread block clusters, which are not supported", function->name);
    }
}

/// `.b32 a, b;` or `.b32 %r<20>;`.
static void declare_registers(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    Type type = {.bits = 32}; // Of packed types, whose instructions say what they need.
    while (lexer->token.kind == TOKEN_DOTTED)
        type_named(take(lexer), &type);
    do {
        Token name = take_name(lexer);
        if (!accept_token(lexer, "<")) {
            symbols_define(decoder->symbols, name, SYMBOL_REGISTER, 0, type.bits);
            continue;
        }
        for (size_t i = take_count(lexer, MAX_REGISTERS); i-- > 0;) {
            Phrase numbered = phrase("%.*s%zu", (int)name.length, name.text, i);
            Token each = {TOKEN_NAME, numbered.text, strlen(numbered.text)};
            symbols_define(decoder->symbols, each, SYMBOL_REGISTER, 0, type.bits);
        }
        expect(lexer, ">");
    } while (accept_token(lexer, ","));
    expect(lexer, ";");
}

static bool accept_label(Decoder *decoder)
{
    Lexer ahead = decoder->lexer;
    Token name = take(&ahead);
    if (name.kind != TOKEN_NAME || !accept_token(&ahead, ":"))
        return false;
    if (accept_token(&ahead, ".branchtargets")) {
        symbols_define(decoder->symbols, name, SYMBOL_TARGETS,
                       (uint64_t)(ahead.token.text - ahead.start), 0);
        skip_past(&ahead, ";");
    } else if (accept_token(&ahead, ".callprototype") || accept_token(&ahead, ".calltargets")) {
        skip_past(&ahead, ";");
    } else {
        symbols_define(decoder->symbols, name, SYMBOL_LABEL, decoder->function->code.count, 0);
    }
    decoder->lexer = ahead;
    return true;
}

static void decode_statement(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    size_t *packed = decoder->function->is_kernel ? &decoder->shared_declared : NULL;
    if (accept_token(lexer, ".loc")) {
        decode_location(decoder);
    } else if (accept_token(lexer, ".reg")) {
        declare_registers(decoder);
    } else if (accept_token(lexer, ".local") || accept_token(lexer, ".param")) {
        take_frame_slot(decoder);
        expect(lexer, ";");
    } else if (accept_token(lexer, ".pragma") || token_is(lexer->token, ";")) {
        decoder->stays_rolled |= token_is(lexer->token, "\"nounroll\"");
        skip_past(lexer, ";");
    } else if (!accept_variable(decoder->function->module, lexer, packed) &&
               !accept_label(decoder)) {
        decode_instruction(decoder);
    }
}

/// Settles the jumps made in a scope to its own labels. Others wait for an outer scope to close.
static void resolve_jumps(Decoder *decoder, size_t first_jump, size_t first_symbol)
{
    size_t waiting = first_jump;
    for (size_t i = first_jump; i < decoder->jumps.count; i++) {
        Jump jump = decoder->jumps.items[i];
        const Symbol *label = symbols_find(decoder->symbols, jump.label);
        if (label && label->kind == SYMBOL_LABEL &&
            label >= decoder->symbols->list.items + first_symbol)
            decoder->function->code.items[jump.instruction].target = (uint32_t)label->value;
        else
            decoder->jumps.items[waiting++] = jump;
    }
    decoder->jumps.count = waiting;
}

static void decode_scope(Decoder *decoder, unsigned depth)
{
    Lexer *lexer = &decoder->lexer;
    if (depth > MAX_NESTING)
        syntax_error(lexer, "fewer nested braces");
    size_t first_jump = decoder->jumps.count, first_symbol = decoder->symbols->list.count;
    while (!accept_token(lexer, "}")) {
        if (accept_token(lexer, "{"))
            decode_scope(decoder, depth + 1);
        else
            decode_statement(decoder);
    }
    resolve_jumps(decoder, first_jump, first_symbol);
    symbols_close_scope(decoder->symbols, first_symbol);
}

Instructions all_instructions;

void function_decode(Function *function)
{
    if (function->code.count)
        return;
    Decoder decoder = {
        .function = function,
        .symbols = &function->module->symbols,
        .lexer = function->header,
        .site = site_at(function->name, 0), // All there is without -lineinfo.
    };
    size_t module_symbols = decoder.symbols->list.count;
    new_register(&decoder);    // SINK_ROW
    constant_row(&decoder, 0); // ZERO_ROW

    take_header(&decoder);
    decode_scope(&decoder, 0);
    if (decoder.jumps.count) {
        decoder.lexer.token = decoder.jumps.items[0].label;
        syntax_error(&decoder.lexer, "a label that is defined");
    }
    emit(&decoder, "ret");
    rank_instructions(function);
    function->max_dynamic_shared_bytes =
        DEFAULT_SHARED_BYTES - smaller(function->shared_bytes, DEFAULT_SHARED_BYTES);
    for (size_t i = 0; i < function->code.count; i++) {
        APPEND(all_instructions, &function->code.items[i]);
        function->code.items[i].id = (uint32_t)all_instructions.count;
    }

    symbols_close_scope(decoder.symbols, module_symbols);
    free(decoder.locations.items);
    free(decoder.jumps.items);
    free(decoder.shared_used.items);
}
