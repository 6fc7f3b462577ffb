// Reads the top level of a module. Function bodies are only skipped here: a CUB program holds many
// kernels that it never launches.
#include "variable.h"

static Function *function_named(Module *module, Token name)
{
    const Symbol *known = symbols_find(&module->symbols, name);
    if (known && known->kind == SYMBOL_FUNCTION)
        return module->functions.items[known->value];

    Function *function = allocate(1, sizeof *function);
    function->module = module;
    function->symbol = copy_text(name.text, name.length);
    Phrase plain = plain_name(function->symbol);
    function->name = copy_text(plain.text, strlen(plain.text));
    symbols_define(&module->symbols, name, SYMBOL_FUNCTION, module->functions.count, 0);
    APPEND(module->functions, function);
    return function;
}

static void read_function(Module *module, Lexer *lexer, bool is_kernel)
{
    Lexer header = *lexer;
    if (token_is(lexer->token, "("))
        skip_past(lexer, ")");
    Function *function = function_named(module, take_name(lexer));
    function->is_kernel = is_kernel;
    while (!token_is(lexer->token, "{")) {
        if (accept_token(lexer, ".pragma"))
            skip_past(lexer, ";");
        else if (token_is(take(lexer), ";"))
            return;
    }
    skip_braces(lexer);
    function->header = header;
    function->has_body = true;
}

/// The text of a string token. nvcc writes bytes outside ASCII as octal escapes.
static char *unquote(Token string)
{
    char *text = allocate(string.length, 1), *out = text;
    const char *end = string.text + string.length - 1;
    for (const char *c = string.text + 1; c < end; c++) {
        if (*c == '\\' && end - c > 3 && c[1] >= '0' && c[1] <= '3') {
            *out++ = (char)((c[1] & 7) << 6 | (c[2] & 7) << 3 | (c[3] & 7));
            c += 3;
        } else {
            c += *c == '\\';
            *out++ = *c;
        }
    }
    return text;
}

static void read_file_name(Module *module, Lexer *lexer)
{
    uint64_t number = take_count(lexer, UINT32_MAX);
    if (lexer->token.kind != TOKEN_STRING)
        syntax_error(lexer, "a file name");
    char *path = unquote(take(lexer));
    APPEND(module->files, (SourceFile){number, path, is_library_file(path)});
    while (accept_token(lexer, ",")) // Its time and size.
        take(lexer);
}

static void read_directive(Module *module, Lexer *lexer)
{
    if (accept_token(lexer, ".visible") || accept_token(lexer, ".weak") ||
        accept_token(lexer, ".extern") || accept_token(lexer, ".common") ||
        accept_variable(module, lexer, NULL))
        return;
    if (accept_token(lexer, ".entry"))
        read_function(module, lexer, true);
    else if (accept_token(lexer, ".func"))
        read_function(module, lexer, false);
    else if (accept_token(lexer, ".file"))
        read_file_name(module, lexer);
    else if (accept_token(lexer, ".address_size"))
        expect(lexer, "64");
    else if (accept_token(lexer, ".pragma"))
        skip_past(lexer, ";");
    else if (accept_token(lexer, ".section"))
        skip_past(lexer, "}");
    else if (accept_token(lexer, ".version") || accept_token(lexer, ".target") ||
             accept_token(lexer, ","))
        take(lexer);
    else
        syntax_error(lexer, "a directive");
}

Module *module_load(const char *text, size_t length, unsigned architecture,
                    const struct Opcode *const *opcodes)
{
    Module *module = allocate(1, sizeof *module);
    *module =
        (Module){.text = text, .length = length, .architecture = architecture, .opcodes = opcodes};
    APPEND(module->shared, (SharedVariable){"dynamic shared memory", 0, 0});
    APPEND(module->shared, (SharedVariable){"reserved shared memory", 1024, 0});
    Lexer lexer = lexer_open(text, length);
    while (lexer.token.kind != TOKEN_END)
        read_directive(module, &lexer);
    return module;
}

const Symbol *module_find(const Module *module, const char *symbol)
{
    return symbols_find(&module->symbols, (Token){TOKEN_NAME, symbol, strlen(symbol)});
}
