// Worked examples: six ways, or routes, to bring the hits to the host. ./course run 6 runs each.
#include "event.h"

#include <stdlib.h>
#include <string.h>

/// Counts the hits, allocates the result and fills it. The caller frees `*hits`, even on error.
static cudaError_t select_hits(const Photon *d_photons, unsigned n, uint32_t mask, Photon **hits,
                               unsigned *count, cudaStream_t stream)
{
    *hits = NULL;
    cudaError_t status = count_hits(d_photons, n, mask, count, stream);
    if (status != cudaSuccess || *count == 0)
        return status;
    *hits = malloc(*count * sizeof **hits);
    if (!*hits)
        return cudaErrorMemoryAllocation;
    return download_hits(d_photons, n, mask, *hits, *count, stream);
}

static void download(Photon *photons, const Photon *d_photons, unsigned n, cudaStream_t stream)
{
    CUDA_CHECK(
        cudaMemcpyAsync(photons, d_photons, n * sizeof *photons, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
}

static bool arrived(Event event, const Photon *hits)
{
    size_t bytes = event.hit_count * sizeof *hits;
    return bytes == 0 || (hits && memcmp(hits, event.expected, bytes) == 0);
}

// A buffer is cleared between routes, so that the last one's hits cannot pass for the next one's.
void run_routes(Program *program, Event event)
{
    const Photon *d_photons = event.d_photons;
    unsigned n = event.n, count = 0;
    cudaStream_t stream = program->stream;
    size_t bytes = (event.hit_count ? event.hit_count : 1) * sizeof(Photon);

    Photon *hits = host_alloc(n, sizeof *hits);
    VERIFY_AND_MEASURE(program, "6-everything", arrived(event, hits)) {
        download(hits, d_photons, n, stream);
        cpu_hits(hits, n, event.mask, hits);
    }
    memset(hits, 0, event.hit_count * sizeof *hits);
    VERIFY_AND_MEASURE(program, "6-presized", arrived(event, hits)) {
        CUDA_CHECK(count_hits(d_photons, n, event.mask, &count, stream));
        CUDA_CHECK(download_hits(d_photons, n, event.mask, hits, count, stream));
    }
    memset(hits, 0, event.hit_count * sizeof *hits);
    VERIFY_AND_MEASURE(program, "6-one-call", arrived(event, hits)) {
        free(hits);
        CUDA_CHECK(select_hits(d_photons, n, event.mask, &hits, &count, stream));
    }
    free(hits);

    CUDA_CHECK(cudaHostAlloc((void **)&hits, bytes, cudaHostAllocMapped));
    memset(hits, 0, bytes);
    VERIFY_AND_MEASURE(program, "6-pinned", arrived(event, hits)) {
        CUDA_CHECK(count_hits(d_photons, n, event.mask, &count, stream));
        CUDA_CHECK(download_hits(d_photons, n, event.mask, hits, count, stream));
    }

    Photon *d_hits = device_alloc("hits", bytes, 1); // reused from one event to the next
    memset(hits, 0, bytes);
    VERIFY_AND_MEASURE(program, "6-reused", arrived(event, hits)) {
        CUDA_CHECK(count_hits(d_photons, n, event.mask, &count, stream));
        CUDA_CHECK(copy_hits(d_photons, n, event.mask, d_hits, stream));
        download(hits, d_hits, count, stream);
    }
    DEVICE_FREE(d_hits);

    // The kernel writes to the mapped host buffer. A real caller still counts, to know that it
    // fits.
    CUDA_CHECK(cudaHostGetDevicePointer((void **)&d_hits, hits, 0));
    memset(hits, 0, bytes);
    VERIFY_AND_MEASURE(program, "6-mapped", arrived(event, hits)) {
        CUDA_CHECK(count_hits(d_photons, n, event.mask, &count, stream));
        CUDA_CHECK(copy_hits(d_photons, n, event.mask, d_hits, stream));
        CUDA_CHECK(cudaStreamSynchronize(stream));
    }
    CUDA_CHECK(cudaFreeHost(hits));
}
