// Any bytes are read as an array whose elements all came from them, or refused in one line.
// Sources: common/npy/*.c common/host/die.c
// Options: -Wl,--wrap=die
#include "npy/internal.h"
#include "refusal.h"

#include <stdlib.h>
#include <string.h>

static bool is_sound(const NpyArray *array, size_t file_bytes)
{
    size_t count = 1;
    for (unsigned d = 0; d < array->dimensions; d++)
        count *= array->shape[d];
    if (count != array->count || count > file_bytes / array->type.bytes)
        return false;
    // Lets the sanitizer see the last element read, and the widest header formatted.
    npy_write("/dev/null", array);
    return count == 0 || array->type.bytes == 8 ||
           npy_bits(array, count - 1) >> 8 * array->type.bytes == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    FILE *file = fmemopen((void *)bytes, count, "rb");
    if (!file)
        return 0;
    if (!setjmp(refusal)) {
        NpyArray array = npy_read_stream("input", file);
        if (setjmp(refusal) || !is_sound(&array, count))
            abort();
        npy_free(&array);
    } else if (!*refusal_text || strpbrk(refusal_text, "\n\033")) {
        abort();
    }
    fclose(file);
    return 0;
}
