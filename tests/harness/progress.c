#include "progress.h"
#include "backend.h"

#include <stdarg.h>
#include <unistd.h>

Progress *progress;

bool simulated(void)
{
    return backend_is_simulator() && !check.host_only;
}

void finish(Outcome outcome)
{
    progress->outcome = outcome;
    fflush(NULL);
    _exit(0);
}

void check_fail(const char *what, const char *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(progress->details, sizeof progress->details, format, arguments);
    va_end(arguments);
    snprintf(progress->what, sizeof progress->what, "%s", what);
    snprintf(progress->cause, sizeof progress->cause, "%s", cause ? cause : "");
    finish(FAILED);
}
