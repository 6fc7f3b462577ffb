#include "plan.h"
#include "errors.h"

#include <inttypes.h>

static size_t product(const size_t *lengths, unsigned count)
{
    size_t result = 1;
    for (unsigned d = 0; d < count; d++)
        result *= lengths[d];
    return result;
}

static unsigned item_dimensions(const NpyArray *array, const Key *key)
{
    if (key->form == KEY_ELEMENT)
        return 0;
    if (array->dimensions == 0)
        die("the array is a lone value, with no rows; use x without an index");
    if (key->form == KEY_FLAT_ROW)
        return array->dimensions - 1;

    unsigned named = key->index_count + (key->form == KEY_COLONS ? key->colons : 1);
    if (named > array->dimensions)
        die("too many indices: the subscript needs %u dimensions, and the array has %u", named,
            array->dimensions);
    if (named < array->dimensions && key->form == KEY_COLONS)
        die("too few indices: the subscript names %u of the array's %u dimensions, so it is not "
            "one element of each row",
            named, array->dimensions);
    return key->index_count;
}

/// A negative index counts from the end. The result is `length` or more if there is no such place.
static size_t from_start(int64_t index, size_t length)
{
    return (size_t)index + (index < 0 ? length : 0);
}

static size_t position_in_flat_row(int64_t index, size_t length)
{
    if (from_start(index, length) >= length)
        die("x[%" PRId64 "] is outside a row, whose length is %zu", index, length);
    return from_start(index, length);
}

static size_t position_in_last_axes(const NpyArray *array, const Key *key)
{
    size_t position = 0;
    for (unsigned i = 0; i < key->index_count; i++) {
        unsigned axis = array->dimensions - key->index_count + i;
        size_t length = array->shape[axis];
        if (from_start(key->indices[i], length) >= length)
            die("index %" PRId64 " is outside axis %u, whose length is %zu", key->indices[i], axis,
                length);
        position = position * length + from_start(key->indices[i], length);
    }
    return position;
}

Plan plan_select(const NpyArray *array, const Expression *expression)
{
    const Key *key = &expression->key;
    unsigned inner = item_dimensions(array, key);
    unsigned outer = array->dimensions - inner;
    size_t elements = product(array->shape + outer, inner);
    size_t position = key->form == KEY_FLAT_ROW ? position_in_flat_row(key->indices[0], elements)
                                                : position_in_last_axes(array, key);
    Plan plan = {
        .length = product(array->shape, outer),
        .item_bytes = elements * array->type.bytes,
        .item_dimensions = inner,
        .key_type = array->type,
        .filter = filter_for(expression->test, array->type),
    };
    plan.filter.test.offset = position * array->type.bytes;
    return plan;
}
