// Rendering a scene in each way, and showing how full the warps were.
#include "applications.h"

#include <math.h>
#include <stdlib.h>

enum { BOUNCES = 8, SMALL_SPHERES = 120, MOST_SPHERES = SMALL_SPHERES + 4 };

static const struct {
    const char *name;
    cudaError_t (*trace)(Frame, RayLists);
} WAYS[] = {
    {"D-none", trace_uncompacted}, {"D-cub", trace_with_cub}, {"D-libcompact", trace_paths}};

// Small spheres in a sunflower's spiral, and three large ones. The last is a glowing dome around
// them all, which only the closed scene has.
static Scene upload_scene(bool closed)
{
    float4 spheres[MOST_SPHERES] = {[SMALL_SPHERES] = {0, 1.6F, 1.2F, 1.6F},
                                    {-2.1F, 1, -0.9F, 1},
                                    {2.1F, 1, -0.9F, 1},
                                    {0, 0, 0, 16}};
    Material materials[MOST_SPHERES] = {[SMALL_SPHERES] = {{0.9F, 0.9F, 0.9F}, .mirror = true},
                                        {{0.85F, 0.25F, 0.15F}, .mirror = false},
                                        {{0.95F, 0.7F, 0.3F}, .mirror = true},
                                        {{0.5F, 0.45F, 0.4F}, .glow = 1.2F}};
    for (int i = 0; i < SMALL_SPHERES; i++) {
        float angle = 2.39996F * (float)i, distance = 0.66F * sqrtf((float)i + 32);
        float radius = 0.42F + 0.1F * sinf(angle * 5);
        spheres[i] = (float4){distance * cosf(angle), radius, distance * sinf(angle), radius};
        float3 color = {0.52F + 0.42F * cosf(angle), 0.52F + 0.42F * cosf(angle + 2.1F),
                        0.52F + 0.42F * cosf(angle + 4.2F)};
        materials[i] = (Material){color, .mirror = i % 4 == 0};
    }
    return (Scene){device_upload("spheres", spheres, MOST_SPHERES, sizeof *spheres),
                   device_upload("materials", materials, MOST_SPHERES, sizeof *materials),
                   closed ? MOST_SPHERES : MOST_SPHERES - 1, closed ? 16 : 9};
}

// Prints the tallies, and returns the percentage of rays that were live in the mean bounce.
static double show_tallies(Frame frame)
{
    Tally *tallies = device_download(frame.tallies, BOUNCES, sizeof *tallies);
    double rays = 0;
    printf("  %-12s", "live rays");
    for (const Tally *tally = tallies; tally < tallies + BOUNCES; tally++) {
        printf(" %8u", tally->rays);
        rays += tally->rays;
    }
    printf("\n  %-12s", "active lanes");
    for (const Tally *tally = tallies; tally < tallies + BOUNCES; tally++)
        printf(" %8.1f", tally->warps ? (double)tally->rays / tally->warps : 0);
    putchar('\n');
    free(tallies);
    return round(100 * rays / BOUNCES / frame.pixels);
}

void run_render(Program *program, const char *op, bool closed, Picture picture)
{
    unsigned width = picture.width, height = width * 9 / 16, n = width * height;
    printf("\n%s: %u by %u pixels, with a column for each of %d bounces\n", op, width, height,
           BOUNCES);
    program->op = op;
    program->n = n;
    Frame frame = {upload_scene(closed), .pixels = n, .width = width, .bounces = BOUNCES};
    frame.rays = device_alloc("rays", n, sizeof *frame.rays);
    frame.image = device_alloc("image", n, sizeof *frame.image);
    RayLists lists = {
        device_alloc("live", n, sizeof(unsigned)), device_alloc("marked", n, sizeof(unsigned)),
        device_alloc("counts", BOUNCES, sizeof(uint64_t)), allocate_workspace(n, sizeof(unsigned))};
    Frame tallied = frame; // for the run that is verified, and not for those that are timed
    tallied.tallies = device_alloc("tallies", BOUNCES, sizeof(Tally));

    float3 *expected = NULL;
    for (size_t way = 0; way < sizeof WAYS / sizeof *WAYS; way++) {
        if (!WAYS[way].trace)
            continue;
        CUDA_CHECK(as_cuda_error(compact_init(lists.work)));
        CUDA_CHECK(cudaMemset(frame.image, 0, n * sizeof *frame.image));
        CUDA_CHECK(cudaMemset(tallied.tallies, 0, BOUNCES * sizeof(Tally)));
        CUDA_CHECK(WAYS[way].trace(tallied, lists));
        if (way == 0) {
            printf("%s: the reference\n", WAYS[way].name);
            expected = device_download(frame.image, n, sizeof *expected);
        } else if (!program_verify(program, WAYS[way].name,
                                   device_equals(frame.image, expected, n, sizeof *expected))) {
            continue;
        }
        program->keep_percent = show_tallies(tallied);
        if (!backend_is_simulator() || program->verbose) // the tallies say more than its counts
            MEASURE(program, WAYS[way].name)
                CUDA_CHECK(WAYS[way].trace(frame, lists));
    }

    // The learner's version, right or wrong, adds the picture's other samples to the first.
    CUDA_CHECK(cudaMemcpy(frame.image, expected, n * sizeof *expected, cudaMemcpyHostToDevice));
    for (frame.sample = 1; frame.sample < picture.samples; frame.sample++)
        CUDA_CHECK(trace_paths(frame, lists));
    save_image(frame, picture.folder, op);

    DEVICE_FREE(frame.scene.spheres, frame.scene.materials, frame.rays, frame.image,
                tallied.tallies, lists.live, lists.marked, lists.counts, lists.work.scratch);
    free(expected);
}
