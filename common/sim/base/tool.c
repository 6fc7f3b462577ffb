#include "support.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

FILE *run_tool(char *const *arguments, int descriptor)
{
    FILE *output = fdopen(memfd_create("output", MFD_CLOEXEC), "r");
    posix_spawn_file_actions_t actions;
    if (!output || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, fileno(output), descriptor) != 0)
        give_up("out of host memory");
    pid_t child;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0)
        waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (fseek(output, 0, SEEK_SET) != 0)
        give_up("cannot read what %s wrote", arguments[0]);
    return output;
}
