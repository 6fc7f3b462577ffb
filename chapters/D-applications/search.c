// A whole breadth-first search: on the CPU, and level by level on the GPU.
#include "applications.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    cudaError_t (*advance)(Search, Frontier, unsigned *d_next, uint64_t *d_next_size);
} WAYS[] = {{"D-none", advance_uncompacted},
            {"D-cub", advance_with_cub},
            {"D-libcompact", advance_frontier}};

// A counting sort of the edges, in both directions, by the vertex that they leave.
static Graph to_csr(EdgeList edges)
{
    unsigned *offsets = host_alloc(edges.vertices + 1, sizeof *offsets);
    unsigned *neighbors = host_alloc(2 * edges.count, sizeof *neighbors);
    for (size_t i = 0; i < 2 * edges.count; i++)
        offsets[edges.ends[i / 2][i % 2]]++;
    for (unsigned vertex = 0; vertex < edges.vertices; vertex++)
        offsets[vertex + 1] += offsets[vertex];
    for (size_t i = 0; i < 2 * edges.count; i++)
        neighbors[--offsets[edges.ends[i / 2][i % 2]]] = edges.ends[i / 2][1 - i % 2];
    return (Graph){edges.vertices, (unsigned)(2 * edges.count), offsets, neighbors};
}

// Fills `distances`, and returns the mean size of a frontier.
static double search_on_cpu(Graph graph, unsigned source, unsigned *distances)
{
    unsigned *queue = host_alloc(graph.vertices, sizeof *queue), reached = 0;
    memset(distances, 0xff, graph.vertices * sizeof *distances);
    distances[source] = 0;
    queue[reached++] = source;
    for (unsigned i = 0; i < reached; i++)
        for (unsigned e = graph.offsets[queue[i]]; e < graph.offsets[queue[i] + 1]; e++)
            if (distances[graph.neighbors[e]] == UNREACHED) {
                distances[graph.neighbors[e]] = distances[queue[i]] + 1;
                queue[reached++] = graph.neighbors[e];
            }
    unsigned levels = distances[queue[reached - 1]] + 1;
    printf("From vertex %u, a search reaches %u in %u level%s.\n", source, reached, levels,
           plural(levels));
    free(queue);
    return (double)reached / levels;
}

void run_search(Program *program, const char *op, EdgeList edges)
{
    printf("\n%s: vertices %u, edges %zu\n", op, edges.vertices, edges.count);
    Graph graph = to_csr(edges);
    unsigned n = graph.vertices, source = edges.count > 0 ? edges.ends[0][0] : 0;
    unsigned *expected = host_alloc(n, sizeof *expected);
    program->op = op;
    program->n = n;
    program->keep_percent = round(100 * search_on_cpu(graph, source, expected) / n);

    const size_t word = sizeof(unsigned);
    Graph d_graph = {n, graph.edges, device_upload("offsets", graph.offsets, n + 1, word),
                     device_upload("neighbors", graph.neighbors, graph.edges, word)};
    Search search = {d_graph, device_alloc("distances", n, word),
                     device_alloc("candidates", graph.edges, word),
                     device_alloc("candidate_count", 1, sizeof(uint64_t)),
                     allocate_workspace(graph.edges, word)};
    unsigned *d_frontiers[2] = {device_alloc("even frontier", n, word),
                                device_alloc("odd frontier", n, word)};
    uint64_t *d_size = device_alloc("next_size", 1, sizeof *d_size);

    for (size_t way = 0; way < sizeof WAYS / sizeof *WAYS; way++) {
        if (!WAYS[way].advance)
            continue;
        CUDA_CHECK(as_cuda_error(compact_init(search.work)));
        CUDA_CHECK(cudaMemset(d_size, 0, sizeof *d_size));
        VERIFY_AND_MEASURE(program, WAYS[way].name,
                           device_equals(search.distances, expected, n, word)) {
            CUDA_CHECK(cudaMemset(search.distances, 0xff, n * word));
            CUDA_CHECK(cudaMemset(&search.distances[source], 0, word));
            CUDA_CHECK(cudaMemcpy(d_frontiers[0], &source, word, cudaMemcpyDefault));
            // The host reads each size, to know when to stop. The upper bounds stop a wrong answer.
            uint64_t size = 1;
            for (unsigned level = 0; size > 0 && size <= n && level < n; level++) {
                Frontier frontier = {d_frontiers[level % 2], (unsigned)size, level};
                CUDA_CHECK(WAYS[way].advance(search, frontier, d_frontiers[1 - level % 2], d_size));
                CUDA_CHECK(cudaMemcpy(&size, d_size, sizeof size, cudaMemcpyDeviceToHost));
            }
        }
    }

    DEVICE_FREE(d_graph.offsets, d_graph.neighbors, search.distances, search.candidates,
                search.candidate_count, search.work.scratch, d_frontiers[0], d_frontiers[1],
                d_size);
    free(expected);
    free((void *)graph.neighbors);
    free((void *)graph.offsets);
    free(edges.ends);
}
