#include "report.h"
#include "backend.h"
#include "cases.h"
#include "errors.h"
#include "progress.h"

#include <inttypes.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/// A finding's own seed is not the one to repeat a check with, and its fix knows nothing of the
/// exercise, so it gives way to a likely cause.
static bool is_superseded(const char *line)
{
    return starts_with(line, "  schedule: ") ||
           (starts_with(progress->advice, LIKELY) && starts_with(line, "  fix: "));
}

static const char *unit(void)
{
    return check.unit ? check.unit : "item";
}

static void print_lines(FILE *out, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length > 0 && !is_superseded(text))
            fprintf(out, "  %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

/// Prints the command that runs the failing case.
static void print_command(FILE *out, const char *command, const Settings *settings)
{
    const Case *c = &progress->current;
    fprintf(out, "  %s %s%s%s", command, settings->id, *settings->flags ? " " : "",
            settings->flags);
    if (progress->finding_level)
        fputs(" --level", out);
    else
        fprintf(out, "%s --n %u --pattern %s", settings->long_cases ? " --long" : "", c->n,
                pattern_name(c->pattern));
    fprintf(out, " --seed %" PRIu64, settings->seed);
    if (simulated())
        fprintf(out, " --schedule %u", c->schedule);
    else if (!backend_is_simulator())
        fputs(" --gpu", out);
    fputc('\n', out);
}

static void print_failure(FILE *out, const Settings *settings)
{
    const Case *c = &progress->current;
    const char *pattern = pattern_name(c->pattern);
    fprintf(out, "exercise %s, %s: %s on %u %s%s (pattern %s, seed %" PRIu64 ", %s)\n",
            settings->id, settings->title, progress->what, c->n, unit(), plural(c->n), pattern,
            settings->seed, progress->place);
    print_lines(out, progress->details);
    print_lines(out, progress->misaligned);
    if (c->schedule > 0)
        fputs("  the schedule was hostile: lanes diverged and blocks ran out of order, as CUDA "
              "allows\n",
              out);
    if (*progress->advice)
        fprintf(out, "  %s%s\n",
                starts_with(progress->advice, LIKELY) ? "" : "rule: ", progress->advice);
    print_command(out, "again: ./course check", settings);
    if (simulated() && can_be_traced() && !settings->recording && !c->is_long &&
        !progress->finding_level)
        print_command(out, "see it: ./course trace", settings);
    fprintf(out, "  stuck: ./course hint %s\n", settings->id);
}

static void print_long_pass(FILE *out, const Settings *settings)
{
    unsigned n = progress->current.n;
    fprintf(out, "exercise %s, %s: passed a long case of %u %ss on the %s\n", settings->id,
            settings->title, n, unit(), progress->place);
    if (n < largest_size() && simulated())
        fputs("  not tried: races on so many items, and longer inputs, which need a GPU\n", out);
}

void print_report(FILE *out, const Settings *settings)
{
    if (progress->outcome == FAILED)
        print_failure(out, settings);
    else if (progress->outcome == NO_GPU)
        fprintf(out, "no GPU can be used: %s\n", progress->details);
    else if (settings->long_cases)
        print_long_pass(out, settings);
    else
        fprintf(out, "exercise %s, %s: passed %u case%s on the %s\n", settings->id, settings->title,
                progress->cases, plural(progress->cases), progress->place);
    if (progress->outcome == PASSED)
        print_lines(out, progress->notes);
    if (progress->outcome == PASSED && settings->only_level && simulated())
        fprintf(out, "  not tried: the other cases, which ./course check %s runs\n", settings->id);
}
