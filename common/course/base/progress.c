#include "progress.h"

#include <fcntl.h>
#include <unistd.h>

static int stream = STDERR_FILENO;
static bool showing;

void progress_use_terminal(void)
{
    int terminal = open("/dev/tty", O_WRONLY | O_CLOEXEC);
    if (terminal >= 0)
        stream = terminal;
}

void progress_say(const char *line)
{
    progress_clear();
    dprintf(stream, "%s\n", line);
}

void progress_update(const char *line, bool milestone)
{
    showing = isatty(stream);
    if (showing)
        dprintf(stream, "\r\033[K%.78s\r", line);
    else if (milestone)
        progress_say(line);
}

void progress_clear(void)
{
    if (showing)
        dprintf(stream, "\033[K");
    showing = false;
}
