#include "select.h"

cudaError_t select_call(const SelectCall *call)
{
    if (call->select->run)
        return call->select->run(call->d_in, call->n, call->threshold, call->d_out, call->d_count);
    return call->select->run_with_scratch(call->d_in, call->n, call->threshold, call->d_out,
                                          call->d_count, call->d_scratch);
}
