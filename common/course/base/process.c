#include "process.h"
#include "die.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void become(Words command)
{
    fflush(NULL);
    execvp(*command, (char *const *)command);
    fprintf(stderr, "error: cannot run %s: %s\n", *command, strerror(errno));
    _exit(127);
}

pid_t start_child(void)
{
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        die("cannot start a process: %s", strerror(errno));
    return child;
}

int wait_for(pid_t child)
{
    int status = 0;
    if (waitpid(child, &status, 0) < 0)
        die("cannot wait for a process: %s", strerror(errno));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run(Words command)
{
    pid_t child = start_child();
    if (child == 0)
        become(command);
    return wait_for(child);
}

int capture(Words command, const char **output, void (*each_line)(const char *))
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        die("cannot make a pipe: %s", strerror(errno));
    pid_t child = start_child();
    if (child == 0) {
        if (!freopen("/dev/null", "r", stdin) || dup2(ends[1], STDOUT_FILENO) < 0 ||
            (each_line && dup2(ends[1], STDERR_FILENO) < 0))
            die("cannot redirect %s: %s", *command, strerror(errno));
        become(command);
    }
    close(ends[1]);

    char *all = NULL;
    char *line = NULL;
    size_t size = 0;
    size_t room = 0;
    FILE *from = fdopen(ends[0], "r");
    FILE *to = open_memstream(&all, &size);
    if (!from || !to)
        die("out of memory");
    while (getline(&line, &room, from) > 0) {
        fputs(line, to);
        if (each_line)
            each_line(trim(line));
    }
    free(line);
    fclose(from);
    fclose(to);
    *output = all;
    return wait_for(child);
}

void ignore_line(const char *line)
{
    (void)line;
}

const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

void set_environment(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        die("cannot set %s: %s", name, strerror(errno));
}
