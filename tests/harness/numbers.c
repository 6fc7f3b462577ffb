#include "numbers.h"
#include "die.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_RUN = 4 };

void numbers_add(Numbers *numbers, int64_t number)
{
    if (numbers->count == numbers->capacity) {
        numbers->capacity = 2 * numbers->capacity + 64;
        int64_t *larger = reallocarray(numbers->at, numbers->capacity, sizeof number);
        if (!larger)
            die("out of memory for the trace");
        numbers->at = larger;
    }
    numbers->at[numbers->count++] = number;
}

void numbers_add_words(Numbers *numbers, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(int32_t)) {
        int32_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        numbers_add(numbers, word);
    }
}

void numbers_flush(Numbers *numbers, FILE *file)
{
    const int64_t *at = numbers->at;
    for (size_t i = 0, run = 1; i < numbers->count; i += run, run = 1) {
        while (i + run < numbers->count && at[i + run] - at[i + run - 1] == at[i + 1] - at[i])
            run++;
        fprintf(file, "%c%" PRId64, i == 0 ? ' ' : ',', at[i]);
        if (run >= SHORTEST_RUN)
            fprintf(file, ":%" PRId64 ":%zu", at[i + 1] - at[i], run);
        else
            run = 1;
    }
    numbers->count = 0;
}
