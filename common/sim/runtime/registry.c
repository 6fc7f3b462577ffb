// The calls with which nvcc's start-up code announces each object file's kernels and variables.
// PTX is read only when one of them is first used.
#include "runtime.h"

#include "sim/ops/ops.h"
#include "sim/ptx/fatbin.h"

typedef struct {
    const void *wrapper;
    Module *module;
} Binary;

/// A kernel or variable that the program has registered.
typedef struct {
    const void *on_host;
    const char *symbol;
    Binary *binary;
} Entry;

static LIST(Entry) entries;

static const Symbol *symbol_in(Binary *binary, const char *name, SymbolKind kind)
{
    if (!binary->module) {
        size_t size;
        const uint8_t *fatbin = fatbin_unwrap(binary->wrapper, &size);
        PtxImage ptx =
            fatbin_find_ptx(fatbin, size, settings.architecture, settings.options.oldest_ptx);
        binary->module = module_load(ptx.text, ptx.length, ptx.architecture, INSTRUCTION_SET);
    }
    const Symbol *symbol = module_find(binary->module, name);
    return symbol && symbol->kind == kind ? symbol : NULL;
}

void **__cudaRegisterFatBinary(void *wrapper)
{
    Binary *binary = allocate(1, sizeof *binary);
    binary->wrapper = wrapper;
    return (void **)binary;
}

char __cudaInitModule(void **binary)
{
    (void)binary;
    return true;
}

static void add_entry(void **binary, const void *on_host, const char *symbol)
{
    HOLD_LOCK();
    APPEND(entries, (Entry){on_host, symbol, (Binary *)binary});
}

// These take further arguments, which the PTX repeats.

void __cudaRegisterFunction(void **binary, const char *on_host, char *unused, const char *symbol)
{
    (void)unused;
    add_entry(binary, on_host, symbol);
}

void __cudaRegisterVar(void **binary, char *on_host, char *unused, const char *symbol)
{
    (void)unused;
    add_entry(binary, on_host, symbol);
}

/// Host code reaches a managed variable through the pointer at `on_host`.
void __cudaRegisterManagedVar(void **binary, void **on_host, char *unused, const char *symbol)
{
    (void)unused;
    HOLD_LOCK();
    const Symbol *variable = symbol_in((Binary *)binary, symbol, SYMBOL_GLOBAL);
    if (!variable)
        give_up("the PTX lacks the __managed__ variable %s", symbol);
    *on_host = as_pointer(variable->value);
    has_host_memory = true;
    add_entry(binary, *on_host, symbol);
}

static const Entry *entry_of(const void *on_host)
{
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].on_host == on_host)
            return &entries.items[i];
    return NULL;
}

Function *kernel_named(const void *on_host)
{
    const Entry *entry = entry_of(on_host);
    const Symbol *symbol = entry ? symbol_in(entry->binary, entry->symbol, SYMBOL_FUNCTION) : NULL;
    Function *kernel = symbol ? entry->binary->module->functions.items[symbol->value] : NULL;
    if (!kernel || !kernel->has_body)
        return NULL;
    host_counts.kernels_loaded += kernel->code.count == 0;
    function_decode(kernel);
    return kernel;
}

Region *variable_named(const void *on_host)
{
    const Entry *entry = entry_of(on_host);
    const Symbol *symbol = entry ? symbol_in(entry->binary, entry->symbol, SYMBOL_GLOBAL) : NULL;
    return symbol ? region_holding(as_pointer(symbol->value)) : NULL;
}
