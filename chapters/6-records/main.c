// Chapter 6's program: finds the hits among an event's photons, and brings them to the host.
#include "event.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    (void)argc;
    uint64_t mask = PHOTON_DETECTED;
    const Option options[] = {
        {"--mask", "BITS", "a hit's flags have all of these (default 0x40)", .number = &mask,
         .max = UINT32_MAX},
        {0},
    };
    Program program = program_start(
        argv,
        &(ProgramSpec){"Photon hits. --input takes float32 of shape (N, 16) or (N, 4, 4).", options,
                       .simulator_items = 5000, .gpu_items = 1 << 20, .own_input = true});
    Photon *photons = input_photons(&program, mask);
    unsigned n = program.n;
    Event event = {photons, device_upload("photons", photons, n, sizeof *photons), n, mask,
                   .expected = host_alloc(n, sizeof *photons)};
    event.hit_count = cpu_hits(photons, n, mask, event.expected);
    printf("%u photons, of which %u have the flags 0x%x\n", n, event.hit_count, event.mask);
    for (unsigned i = 0; n <= MAX_SHOWN && i < n; i++)
        printf("  photon %2u has the flags 0x%08x%s\n", i, photons[i].flags,
               cpu_is_hit(photons[i].flags, mask) ? ": a hit" : "");

    if (program.input || mask == 0)
        program.keep_percent = n ? 100.0 * event.hit_count / n : 0;
    program.op = "hits";
    program.item_bytes = sizeof(Photon);
    CUDA_CHECK(cudaStreamCreateWithFlags(&program.stream, cudaStreamNonBlocking));

    unsigned count = UINT32_MAX;
    VERIFY_AND_MEASURE(&program, "6-count", count == event.hit_count)
        CUDA_CHECK(count_hits(event.d_photons, n, mask, &count, program.stream));
    if (!program.failed) // the routes size their buffers by the count
        run_routes(&program, event);
    run_table(&program, event);

    CUDA_CHECK(cudaStreamDestroy(program.stream));
    DEVICE_FREE(event.d_photons);
    free(event.expected);
    free(photons);
    return program_finish(&program);
}
