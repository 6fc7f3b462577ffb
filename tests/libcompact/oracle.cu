#include "oracle.cuh"

bool oracle_passes(const CompactTest *test, const void *item)
{
    return item_passes(*test, (const char *)item);
}

bool oracle_equal(const CompactTest *key, const void *left, const void *right)
{
    return keys_equal(*key, (const char *)left, (const char *)right);
}
