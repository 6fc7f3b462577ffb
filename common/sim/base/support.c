#include "support.h"

#include <stdarg.h>

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("simulator: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(SIM_EXIT_UNSUPPORTED);
}

void *allocate(size_t count, size_t item_bytes)
{
    void *memory = calloc(larger(count, 1), larger(item_bytes, 1));
    if (!memory)
        give_up("out of host memory");
    return memory;
}

void *reallocate(void *memory, size_t count, size_t item_bytes)
{
    void *moved = reallocarray(memory, larger(count, 1), item_bytes);
    if (!moved)
        give_up("out of host memory");
    return moved;
}

void *make_room(void *items, size_t count, size_t *capacity, size_t item_bytes)
{
    if (count < *capacity)
        return items;
    *capacity = larger(2 * count, 1);
    return reallocate(items, *capacity, item_bytes);
}

Phrase phrase(const char *format, ...)
{
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

char *copy_text(const char *text, size_t length)
{
    return memcpy(allocate(length + 1, 1), text, length);
}

// From the C++ runtime, which every nvcc program links.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

Phrase plain_name(const char *symbol)
{
    int status;
    char *full = strncmp(symbol, "_Z", 2) == 0 ? __cxa_demangle(symbol, NULL, NULL, &status) : NULL;
    if (!full)
        return phrase("%s", symbol);

    Phrase name = {{0}};
    size_t length = 0;
    int depth = 0;
    for (const char *c = full; *c && length + 1 < sizeof name.text; c++) {
        depth += *c == '<' || *c == '(';
        if (depth == 0 && *c == ' ') // What came before was the return type.
            length = 0;
        else if (depth == 0 && (length > 0 || *c != ':'))
            name.text[length++] = *c;
        depth -= *c == '>' || *c == ')';
    }
    name.text[length] = '\0';
    free(full);
    return name;
}

Phrase name_lanes(LaneMask lanes)
{
    Phrase names = phrase(lanes & (lanes - 1) ? "lanes" : "lane");
    for (const char *separator = " "; lanes; separator = ", ") {
        unsigned first = first_lane(lanes), last = first;
        while (last + 1 < WARP_LANES && (lanes & lane_bit(last + 1)))
            last++;
        names = first == last ? phrase("%s%s%u", names.text, separator, first)
                              : phrase("%s%s%u-%u", names.text, separator, first, last);
        lanes &= ~(LaneMask)low_bits(last + 1);
    }
    return names;
}
