// Turns the host's return addresses into a source line, by asking binutils' addr2line.
#include "site.h"

#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

HostTrace host_trace(void)
{
    HostTrace trace = {0};
    trace.count = backtrace(trace.frames, COUNT_OF(trace.frames));
    return trace;
}

bool same_trace(const HostTrace *a, const HostTrace *b)
{
    return memcmp((const void *)a->frames, (const void *)b->frames, sizeof a->frames) == 0;
}

/// Has addr2line write a function and a "file:line" for each frame, inlined ones too.
static FILE *ask_addr2line(const HostTrace *trace)
{
    uintptr_t load_address = _r_debug.r_map->l_addr; // The first object is the program itself.
    // addr2line inherits this. Under an emulator, another process would find the emulator there.
    int self = open("/proc/self/exe", O_RDONLY);
    Phrase program = phrase("/proc/self/fd/%d", self);
    Phrase addresses[COUNT_OF(trace->frames)];
    char *arguments[COUNT_OF(addresses) + 5] = {"addr2line", "-if", "-e", program.text};
    for (int i = 0; i < trace->count; i++) {
        // One byte back is inside the call, not on the line after it.
        addresses[i] = phrase("%#zx", (size_t)((uintptr_t)trace->frames[i] - load_address - 1));
        arguments[4 + i] = addresses[i].text;
    }
    FILE *answers = run_tool(arguments, STDOUT_FILENO);
    close(self);
    return answers;
}

static bool is_own_source(const char *path)
{
    // nvcc's launch stubs are temporary files named tmpxft.
    return path[0] == '/' && !is_library_file(path) && !strstr(path, "/common/sim/") &&
           !strstr(path, "tmpxft");
}

static Site *first_own_line(FILE *answers, const char *kernel)
{
    Site *site = NULL;
    char *function = NULL, *answer = NULL;
    size_t rooms[2] = {0};
    while (getline(&function, &rooms[0], answers) > 0 && getline(&answer, &rooms[1], answers) > 0) {
        const char *symbol = strsep(&(char *){function}, "\n");
        char *colon = strrchr(answer, ':');
        if (site || !colon || (kernel && strcmp(plain_name(symbol).text, kernel) == 0))
            continue;
        *colon = '\0';
        unsigned line = (unsigned)strtoul(colon + 1, NULL, 10);
        if (line && is_own_source(answer))
            site = site_at(answer, line);
    }
    free(function);
    free(answer);
    fclose(answers);
    return site;
}

Site *host_site(const HostTrace *trace)
{
    // Asking is slow, and one copy may race with every thread of a kernel.
    typedef struct {
        HostTrace trace;
        Site *site;
    } Answer;
    static LIST(Answer) known;
    for (const Answer *answer = known.items; answer < known.items + known.count; answer++)
        if (same_trace(&answer->trace, trace))
            return answer->site;
    Site *site = trace->count > 0 ? first_own_line(ask_addr2line(trace), trace->kernel) : NULL;
    Answer answer = {*trace, site ? site : site_at("(host code)", 0)};
    return APPEND(known, answer).site;
}

bool is_called_by_thrust(const HostTrace *trace)
{
    FILE *answers = ask_addr2line(trace);
    bool found = false;
    for (Phrase line; fgets(line.text, sizeof line.text, answers);)
        found |= strstr(line.text, "/thrust/") != NULL;
    fclose(answers);
    return found;
}
