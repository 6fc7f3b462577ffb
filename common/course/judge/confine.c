// A command gets a session of its own, whose processes are sampled in /proc. Resource limits would
// count the address space that nvcc and the simulator reserve, and would not say which was reached.
#include "confine.h"
#include "base/files.h"
#include "base/process.h"
#include "base/progress.h"
#include "die.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SAMPLE_MS = 25, QUIET_SECONDS = 5, MAX_FILE_MIB = 256, MAX_PAUSED_SECONDS = 900 };

// Fields of /proc/PID/stat, numbered as in proc(5).
enum { STAT_STATE = 3, STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17, STAT_RESIDENT = 24 };

/// What a session is using.
typedef struct {
    double cpu_seconds;
    size_t resident_bytes;
    bool awake;
    bool paused;
} Usage;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void add_usage(Usage *usage, pid_t process)
{
    char line[1024];
    snprintf(line, sizeof line, "/proc/%d/stat", process);
    FILE *file = fopen(line, "r");
    if (!file)
        return; // it has just ended
    const char *field = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    for (int number = STAT_STATE; field && (field = strchr(field, ' ')); number++) {
        unsigned long value = strtoul(++field, NULL, 10);
        if (number == STAT_STATE) {
            usage->awake |= *field == 'R' || *field == 'D';
            usage->paused |= *field == 'T';
        } else if (number >= STAT_FIRST_TIME && number <= STAT_LAST_TIME) {
            usage->cpu_seconds += (double)value / (double)sysconf(_SC_CLK_TCK);
        } else if (number == STAT_RESIDENT) {
            usage->resident_bytes += value * (size_t)getpagesize();
        }
    }
}

static Usage usage_of(pid_t session)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        die("cannot read /proc, which the limits need: %s", strerror(errno));
    Usage usage = {0};
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && getsid(process) == session)
            add_usage(&usage, process);
    }
    closedir(processes);
    return usage;
}

static void become_confined(Words command, const char *log)
{
    rlim_t file_bytes = (rlim_t)MAX_FILE_MIB << 20;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_bytes, file_bytes});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    set_environment("TMPDIR", "."); // nvcc --threads fails on a space in it
    set_environment("LC_ALL", "C"); // messages.c reads the compilers' English
    if (setsid() >= 0 && chdir(parent_of(log)) == 0 && freopen("/dev/null", "r", stdin) &&
        freopen(log, "w", stdout) && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0)
        become(command);
    fprintf(stderr, "error: cannot run %s: %s\n", *command, strerror(errno));
    _exit(127);
}

/// Leaves the leader to be waited for, so that its number is still its own when its group is ended.
static bool has_ended(pid_t leader)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)leader, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static void add_wait(Allowance *allowance, double seconds, const char *doing)
{
    int earlier = (int)allowance->waited;
    allowance->waited += seconds;
    int waited = (int)allowance->waited;
    if (waited > earlier && waited >= QUIET_SECONDS)
        progress_update(format("Still %s (%d s)", doing, waited), waited % QUIET_SECONDS == 0);
}

static Ending watch(pid_t leader, const char *log, Allowance *allowance, const char *doing,
                    const sigset_t *signals)
{
    double cpu_seconds = 0;
    double paused_seconds = 0;
    for (double sampled = now();;) {
        int signal = sigtimedwait(signals, NULL, &(struct timespec){0, SAMPLE_MS * 1000000L});
        if (signal > 0 && signal != SIGCHLD) {
            raise(signal); // it is blocked until the command has been ended
            return ENDED_ITSELF;
        }
        struct stat output;
        if (stat(log, &output) == 0 && output.st_size >> 20 >= MAX_OUTPUT_MIB)
            return OVER_OUTPUT;
        if (has_ended(leader))
            return ENDED_ITSELF;

        double passed = now() - sampled;
        sampled += passed;
        add_wait(allowance, passed, doing);
        Usage usage = usage_of(leader);
        if (usage.cpu_seconds > cpu_seconds) {
            allowance->spent += usage.cpu_seconds - cpu_seconds;
            cpu_seconds = usage.cpu_seconds;
        } else if (usage.paused) {
            paused_seconds += 1e-3 * SAMPLE_MS;
        } else if (!usage.awake) {
            allowance->spent += 1e-3 * SAMPLE_MS; // not `passed`: the runner may have been held up
        }
        if (usage.resident_bytes >> 20 > allowance->memory_mib)
            return OVER_MEMORY;
        if (allowance->spent > allowance->seconds)
            return OVER_TIME;
        if (paused_seconds > MAX_PAUSED_SECONDS)
            return ENDED_ITSELF; // it is then killed, which gives no verdict
    }
}

Run run_confined(Words command, const char *log, Allowance *allowance, const char *doing)
{
    sigset_t signals;
    sigset_t usual;
    sigemptyset(&signals);
    for (const int *signal = (int[]){SIGCHLD, SIGINT, SIGTERM, SIGHUP, 0}; *signal; signal++) {
        struct sigaction action;
        if (sigaction(*signal, NULL, &action) == 0 && action.sa_handler != SIG_IGN) // as by nohup
            sigaddset(&signals, *signal);
    }
    remove_path(log);
    sigprocmask(SIG_BLOCK, &signals, &usual);
    pid_t leader = start_child();
    if (leader == 0) {
        sigprocmask(SIG_SETMASK, &usual, NULL);
        become_confined(command, log);
    }

    Run run = {.ending = watch(leader, log, allowance, doing, &signals)};
    kill(leader, SIGKILL);
    kill(-leader, SIGKILL);
    run.status = wait_for(leader);
    progress_clear();
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return run;
}
