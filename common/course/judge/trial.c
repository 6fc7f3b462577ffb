#include "trial.h"
#include "base/files.h"
#include "die.h"
#include "project/messages.h"

#include <signal.h>

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {
        [SOLVED] = "solved",
        [PARTLY_RIGHT] = "partly right",
        [FAILED] = "failed",
        [MISSING] = "missing",
        [NOT_STARTED] = "not started",
        [UNREADABLE] = "unreadable",
        [DOES_NOT_COMPILE] = "does not compile",
        [NOT_ALLOWED] = "not allowed",
        [OUT_OF_TIME] = "out of time",
        [OUT_OF_MEMORY] = "out of memory",
        [TOO_MUCH_OUTPUT] = "too much output",
    };
    return names[outcome];
}

const char *verdict_name(Verdict verdict)
{
    const char *name = outcome_name(verdict.outcome);
    return verdict.outcome == SOLVED && verdict.level ? format("%s, level %u", name, verdict.level)
                                                      : name;
}

const char *fact(const char *facts, const char *key)
{
    const char *value = "";
    for (Words line = split(facts ? facts : "", "\n"); *line; line++)
        if (equal(before(*line, " "), key))
            value = add_line(value, after(*line, " "));
    return value;
}

const char *in_work(const Trial *trial, const char *name)
{
    return format("%s/%s", trial->answer->work, name);
}

static bool is_handed_in(const Answer *answer)
{
    return !is_within(answer->source, in_root("chapters")) &&
           !is_within(answer->source, in_root("solutions"));
}

const char *for_author(const Answer *answer, const char *text)
{
    text = replace(text, format("%s/", answer->work), "");
    if (is_handed_in(answer)) {
        text = replace(text, format("%s/", parent_of(answer->source)), "");
        text = replace(text, format("%s/", answer->own), "");
    }
    return without_root(text);
}

bool settle(Trial *trial, Outcome outcome, const char *details)
{
    const Answer *answer = trial->answer;
    trial->verdict =
        (Verdict){outcome, .report = format("%s: %s\n%s", exercise_name(answer->exercise),
                                            outcome_name(outcome), for_author(answer, details))};
    return false;
}

void give_up(const Trial *trial, const char *doing)
{
    die("this machine failed while %s exercise %s (status %d), so there is no verdict\n%s", doing,
        trial->answer->exercise->id, trial->status,
        for_author(trial->answer, first_errors(trial->output, trial->answer->own)));
}

bool trial_run(Trial *trial, const char *doing, Words command)
{
    Allowance *allowance = &trial->allowance;
    const char *log = in_work(trial, format("%s.log", doing));
    Run run = run_confined(command, log, allowance,
                           format("%s exercise %s", doing, trial->answer->exercise->id));
    const char *stopped = format("  Stopped while %s, at the limit of", doing);
    if (run.ending == OVER_TIME)
        return settle(trial, OUT_OF_TIME,
                      format("%s %.0f s for an exercise. Look for a loop that never ends.", stopped,
                             allowance->seconds));
    if (run.ending == OVER_MEMORY)
        return settle(trial, OUT_OF_MEMORY,
                      format("%s %zu MiB. Look for an allocation in a loop, or one that is never "
                             "freed.",
                             stopped, allowance->memory_mib));
    if (run.ending == OVER_OUTPUT)
        return settle(trial, TOO_MUCH_OUTPUT,
                      format("%s %d MiB of output.", stopped, MAX_OUTPUT_MIB));
    trial->status = run.status;
    trial->output = read_file(log);
    if (run.status == 127 || run.status == 128 + SIGKILL || run.status == 128 + SIGTERM)
        give_up(trial, doing); // it could not be started, or was ended from outside
    return true;
}

bool trial_build(Trial *trial, const char *doing, Words command)
{
    if (!trial_run(trial, doing, command))
        return false;
    if (trial->status == 0)
        return true;
    if (!blames_the_code(trial->output))
        give_up(trial, doing);
    const Answer *answer = trial->answer;
    settle(trial, DOES_NOT_COMPILE, first_errors(trial->output, parent_of(answer->source)));
    if (is_within(answer->work, course.build))
        trial->verdict.report = format("%s\n  full log: %s/%s.log", trial->verdict.report,
                                       without_root(answer->work), doing);
    return false;
}
