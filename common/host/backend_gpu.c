#include "backend.h"
#include "errors.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char NO_DRIVER[] = "no NVIDIA driver is installed";

static struct cudaDeviceProp gpu;

const char *backend_obstacle(void)
{
    int driver_version = 0;
    // Asked first, because without a driver every other call blames the driver's version.
    if (cudaDriverGetVersion(&driver_version) != cudaSuccess || driver_version == 0)
        return NO_DRIVER;
    cudaError_t status = cudaGetDeviceProperties(&gpu, 0);
    if (status != cudaSuccess)
        return cuda_explain(status);
    if (gpu.major * 10 + gpu.minor < 75)
        return "its compute capability is below 7.5";
    return NULL;
}

static void become_simulator_twin(char **argv)
{
    static const char suffix[] = "-sim";
    char twin[PATH_MAX + sizeof suffix];
    ssize_t length = readlink("/proc/self/exe", twin, PATH_MAX);
    if (length < 0)
        die("cannot find this program's own file: %s", strerror(errno));
    memcpy(twin + length, suffix, sizeof suffix);
    execv(twin, argv);
    die("cannot start the simulator, %s: %s", twin, strerror(errno));
}

void backend_start(char **argv)
{
    const char *choice = getenv("COURSE_BACKEND");
    bool forced = choice && *choice;
    if (forced && strcmp(choice, "sim") == 0)
        become_simulator_twin(argv);
    if (forced && strcmp(choice, "gpu") != 0)
        die("COURSE_BACKEND is '%s'; it must be gpu or sim", choice);

    const char *obstacle = backend_obstacle();
    if (obstacle && forced)
        die("COURSE_BACKEND is gpu, but no GPU can be used: %s", obstacle);
    if (obstacle && obstacle != NO_DRIVER)
        fprintf(stderr, "The GPU cannot be used (%s), so the simulator stands in.\n", obstacle);
    if (obstacle)
        become_simulator_twin(argv);
}

void backend_use_device(int index)
{
    int count = 0;
    CUDA_CHECK(cudaGetDeviceCount(&count));
    if (index >= count)
        die("there is no GPU %d: this machine's are numbered from 0 to %d", index, count - 1);
    CUDA_CHECK(cudaSetDevice(index));
    CUDA_CHECK(cudaGetDeviceProperties(&gpu, index));
}

bool backend_is_simulator(void)
{
    return false;
}

const char *backend_name(void)
{
    return gpu.name;
}
