#include "oracle.cuh"

bool oracle_passes(const CompactTest *test, const void *item)
{
    return item_passes(*test, (const char *)item);
}
