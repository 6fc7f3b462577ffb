#include "graph.h"

cudaGraph_t graph_create(unsigned branches)
{
    cudaGraph_t graph = allocate(1, sizeof *graph);
    graph->branches = branches;
    return graph;
}

void graph_add(cudaGraph_t graph, Node node)
{
    LaunchPlan *plan = &node.work.plan;
    if (node.work.kind == WORK_KERNEL) {
        size_t size = plan->kernel->parameter_bytes;
        plan->arguments = memcpy(allocate(size, 1), plan->arguments, size);
    }
    APPEND(graph->nodes, node);
}

bool graph_is_joined(cudaGraph_t graph)
{
    size_t *joined_below = allocate(graph->branches, sizeof *joined_below);
    joined_below[0] = graph->nodes.count;
    bool joined = true;
    for (size_t i = graph->nodes.count; i-- > 0;) {
        const Node *node = &graph->nodes.items[i];
        if (i >= joined_below[node->branch]) {
            joined &= node->work.kind == WORK_RECORD || node->work.kind == WORK_WAIT;
        } else if (node->work.kind == WORK_WAIT) {
            size_t *below = &joined_below[graph->nodes.items[node->work.recorded_by].branch];
            *below = larger(*below, node->work.recorded_by);
        }
    }
    free(joined_below);
    return joined;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    if (!graph)
        return fail(cudaErrorInvalidValue);
    for (size_t i = 0; i < graph->nodes.count; i++)
        free(graph->nodes.items[i].work.plan.arguments);
    free(graph->nodes.items);
    free(graph);
    return cudaSuccess;
}

// An executable graph is a copy of the graph.

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                 unsigned long long flags)
{
    (void)flags;
    if (!pGraphExec || !graph)
        return fail(cudaErrorInvalidValue);
    cudaGraph_t copy = graph_create(graph->branches);
    for (size_t i = 0; i < graph->nodes.count; i++)
        graph_add(copy, graph->nodes.items[i]);
    *pGraphExec = (cudaGraphExec_t)copy;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags)
{
    return cudaGraphInstantiate(pGraphExec, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec)
{
    return cudaGraphDestroy((cudaGraph_t)graphExec);
}
