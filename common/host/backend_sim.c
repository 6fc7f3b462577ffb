#include "backend.h"
#include "errors.h"

void backend_start(char **argv)
{
    (void)argv;
}

const char *backend_obstacle(void)
{
    return NULL;
}

void backend_use_device(int index)
{
    if (index != 0)
        die("there is no GPU %d: this run is on the simulator, which is device 0", index);
}

bool backend_is_simulator(void)
{
    return true;
}

const char *backend_name(void)
{
    return "simulator";
}
