// A case is two levels of a search that starts from some of the kept items.
#include "frontier.h"
#include "check/library.h"

#include <inttypes.h>
#include <string.h>

enum {
    LEVELS = 2,
    HUB_DEGREE = 70,
    LONE_DEGREE = 5000,
    FIRST_DISTANCE = 3,
    SMALL_RING = 1 << 12,
    LARGE_RING = 1 << 19
};

/// A search on the host, and the device buffers that the exercise gets for the same.
typedef struct {
    Graph graph;
    unsigned *distances, *frontier;
    unsigned size, distance;
    Search search;
    unsigned *d_next;
    uint64_t *d_next_size;
} Trial;

/// Up to 4, but for a hub. One graph has no edges, and a lone source may have tiles' worth of them.
static unsigned degree_of(const Case *c, unsigned v)
{
    if (c->n == 2 && c->pattern == PATTERN_ALTERNATE)
        return 0;
    if (c->pattern == PATTERN_ONE && v == c->n - 1 && c->n > LONE_DEGREE)
        return LONE_DEGREE;
    return v == 40 ? HUB_DEGREE : input_bits(c->seed, v) % 5;
}

/// Half of the edges lead close by, so lanes compete for vertices.
static Graph random_graph(const Case *c)
{
    unsigned *offsets = check_host_alloc(c->n + 1, sizeof *offsets);
    for (unsigned v = 0; v < c->n; v++)
        offsets[v + 1] = offsets[v] + degree_of(c, v);
    unsigned *neighbors = check_host_alloc(offsets[c->n], sizeof *neighbors);
    for (unsigned v = 0; v < c->n; v++)
        for (unsigned e = offsets[v]; e < offsets[v + 1]; e++) {
            uint64_t bits = input_bits(~c->seed, e);
            neighbors[e] = (bits % 2 ? v / 16 * 16 + (bits >> 1) % 4 : bits >> 1) % c->n;
        }
    return (Graph){c->n, offsets[c->n], offsets, neighbors};
}

static Graph ring(unsigned vertices)
{
    unsigned *offsets = check_host_alloc(vertices + 1, sizeof *offsets);
    unsigned *neighbors = check_host_alloc(vertices, sizeof *neighbors);
    for (unsigned v = 0; v < vertices; v++) {
        offsets[v + 1] = v + 1;
        neighbors[v] = (v + 1) % vertices;
    }
    return (Graph){vertices, vertices, offsets, neighbors};
}

static Trial start_trial(Graph graph)
{
    Trial t = {graph, check_host_alloc(graph.vertices, sizeof(unsigned)),
               check_host_alloc(graph.vertices, sizeof(unsigned)), .distance = FIRST_DISTANCE};
    memset(t.distances, 0xff, graph.vertices * sizeof(unsigned));
    return t;
}

static void add_source(Trial *t, unsigned vertex)
{
    t->distances[vertex] = t->distance;
    t->frontier[t->size++] = vertex;
}

static void make_buffers(Trial *t)
{
    Graph graph = t->graph;
    Search *search = &t->search;
    const size_t word = sizeof(unsigned), scratch_bytes = compact_scratch_bytes(graph.edges, word);
    search->graph = graph;
    search->graph.offsets = check_input("offsets", graph.offsets, graph.vertices + 1, word);
    search->graph.neighbors = check_input("neighbors", graph.neighbors, graph.edges, word);
    search->distances = check_in_out("distances", t->distances, graph.vertices, word);
    search->candidates = check_output("candidates", graph.edges, word);
    search->candidate_count = check_output("candidate_count", 1, sizeof(uint64_t));
    search->work =
        (CompactWorkspace){check_output("scratch", scratch_bytes, 1), scratch_bytes, NULL};
    CHECK_CALL(as_cuda_error(compact_init(search->work)));
    search->work.stream = check_stream();
    t->d_next = check_output("next", graph.vertices, word);
    t->d_next_size = check_output("next_size", 1, sizeof(uint64_t));
}

static void advance_on_cpu(Trial *t)
{
    unsigned *next = check_host_alloc(t->graph.vertices, sizeof *next), size = 0;
    t->distance++;
    for (const unsigned *v = t->frontier; v < t->frontier + t->size; v++)
        for (unsigned e = t->graph.offsets[*v]; e < t->graph.offsets[*v + 1]; e++)
            if (t->distances[t->graph.neighbors[e]] == UNREACHED) {
                t->distances[t->graph.neighbors[e]] = t->distance;
                next[size++] = t->graph.neighbors[e];
            }
    t->frontier = next;
    t->size = size;
}

static void expect_next_frontier(const Trial *t)
{
    static const char rule[] =
        "the next frontier is the vertices that this call claimed, each once";
    uint64_t size = *(const uint64_t *)check_result(t->d_next_size);
    const unsigned *next = check_result(t->d_next);
    bool *listed = check_host_alloc(t->graph.vertices, sizeof *listed);
    if (size > t->graph.vertices && size > t->graph.edges)
        expect_items(t->d_next_size, &(uint64_t){t->size}, 1, rule);
    for (size_t i = 0; i < size && i < t->graph.vertices; i++) {
        if (next[i] >= t->graph.vertices)
            check_fail("wrong frontier", rule, "next[%zu] is %#x, which is no vertex", i, next[i]);
        if (t->distances[next[i]] != t->distance)
            check_fail("wrong frontier", rule, "next[%zu] is vertex %u, whose distance is not %u",
                       i, next[i], t->distance);
        if (listed[next[i]])
            check_fail(
                "wrong frontier",
                "only one thread may claim a vertex, so one atomic must both test and set it",
                "vertex %u is in next twice", next[i]);
        listed[next[i]] = true;
    }
    if (size != t->size)
        check_fail("wrong frontier",
                   "every claimed vertex must be listed and counted; a select reads at most its "
                   "input's length, whatever the length on the device",
                   "next_size should be %u, but is %" PRIu64, t->size, size);
}

static void advance(Trial *t)
{
    Frontier frontier = {check_input("frontier", t->frontier, t->size, sizeof(unsigned)), t->size,
                         t->distance};
    CHECK_STREAM_CALL(advance_frontier(t->search, frontier, t->d_next, t->d_next_size));
    advance_on_cpu(t);
    expect_items(
        t->search.distances, t->distances, t->graph.vertices,
        "every unreached neighbor gets frontier.distance + 1, and no other vertex changes");
    expect_next_frontier(t);
    require_no_synchronisation();
}

typedef struct {
    uint64_t instructions, bytes;
} Work;

/// What it takes to go from one vertex of a ring to the next.
static Work work_on_ring(unsigned vertices)
{
    Trial t = start_trial(ring(vertices));
    add_source(&t, vertices / 2);
    make_buffers(&t);
    advance(&t);
    SimCounts counts = check_counts();
    SimHostCounts host = check_host_counts();
    return (Work){counts.instructions, counts.read.bytes + counts.written.bytes +
                                           host.bytes_filled + host.bytes_on_device};
}

/// The allowances are for a select whose grid covers an upper bound, in tiles of thousands.
static void require_work_of_the_frontier(void)
{
    Work small = work_on_ring(SMALL_RING), large = work_on_ring(LARGE_RING);
    if (large.instructions > small.instructions + LARGE_RING / 8 ||
        large.bytes > small.bytes + LARGE_RING / 16)
        check_fail("work that grows with the graph",
                   "no grid, memset or select may cover the whole graph; a select can take its "
                   "length from the device",
                   "a frontier of one vertex took %" PRIu64 " warp instructions and %" PRIu64
                   " bytes in a graph of %d vertices, but %" PRIu64 " and %" PRIu64 " in one of %d",
                   small.instructions, small.bytes, SMALL_RING, large.instructions, large.bytes,
                   LARGE_RING);
}

static void run(const Case *c)
{
    Trial t = start_trial(random_graph(c));
    for (unsigned v = c->n; v-- > 0;) {
        if (c->items[v] > c->threshold && (v % 4 == 0 || v == c->n - 1))
            add_source(&t, v);
        else if (v % 7 == 6)
            t.distances[v] = v % FIRST_DISTANCE; // found on an earlier level
    }
    make_buffers(&t);
    for (unsigned level = 0; level < LEVELS; level++) {
        advance(&t);
        if ((c->pattern == PATTERN_ALL || c->pattern == PATTERN_RUNS) && level == 0)
            require_parallel();
    }
    if (c->counted && c->pattern == PATTERN_ONE)
        require_work_of_the_frontier();
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding_is(finding, SIM_RACE, "distances"))
        return LIKELY "a plain access to a distance; claim a vertex with one atomicCAS, and make "
                      "any load before it volatile";
    if (finding_is(finding, SIM_UNINITIALISED, "candidate_count"))
        return LIKELY "candidate_count is not cleared before the launch, in all of its 8 bytes";
    if (finding_is(finding, SIM_UNINITIALISED, "candidates"))
        return "the select reads every candidate below its length, so each must have been written";
    if (finding_is(finding, SIM_RACE, "candidates"))
        return "each thread needs slots of its own, which one atomicAdd of its degree reserves";
    if (finding->cause == SIM_EMPTY_GRID)
        return "a grid needs at least one block, even for an empty frontier";
    return NULL;
}

const Check check = {.run = run,
                     .min_items = 1,
                     .max_items = 1 << 27,
                     .traced_items = 32,
                     .uses_libraries = true,
                     .advise = advise};
