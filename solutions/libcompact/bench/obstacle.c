// Prints why no GPU can be used, or nothing if one can.
#include "backend.h"

#include <stdio.h>

int main(void)
{
    const char *obstacle = backend_obstacle();
    return obstacle && puts(obstacle) == EOF;
}
