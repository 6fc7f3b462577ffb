#include "stale.h"
#include "base/files.h"
#include "die.h"
#include "manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <fts.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static double seconds_of(struct timespec time)
{
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/// All zeros for a file that is gone.
static struct stat status_of(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return status;
}

static const char *line_of(const char *path)
{
    return format("%016" PRIx64 " %s", digest(read_file(path)), path);
}

const char *fingerprint(Words settings, Words files)
{
    for (; *files; files++)
        settings = append(settings, line_of(*files));
    return join(settings, "\n");
}

double time_in(const char *folder)
{
    const char *file = format("%s/.now", folder);
    write_file(file, "");
    return seconds_of(status_of(file).st_ctim);
}

bool any_saved_since(Words files, double start)
{
    while (*files && seconds_of(status_of(*files).st_ctim) < start)
        files++;
    return *files;
}

static bool is_source(const char *name)
{
    return fnmatch("[!.]*.@(c|cu|h|cuh|hpp|inc|inl|cmake|in|sha1)", name, FNM_EXTMATCH) == 0 ||
           equal(name, "CMakeLists.txt");
}

static Words list_sources(void)
{
    Words places = WORDS(in_root("CMakeLists.txt"), in_root("chapters"), in_root("common"),
                         in_root("solutions"), in_root("tests"));
    FTS *walk = fts_open((char *const *)places, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        die("cannot list the course's files: %s", strerror(errno));
    Words sources = NO_WORDS;
    for (FTSENT *entry; (entry = fts_read(walk));)
        if (equal(entry->fts_name, "originals")) // CMake writes those
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && is_source(basename(entry->fts_path)))
            sources = append(sources, format("%s", entry->fts_path));
    fts_close(walk);
    return sources;
}

const char *touch_changed_sources(void)
{
    const char *known = read_file(in_build(SOURCES_RECORD));
    const char *present = fingerprint(NO_WORDS, list_sources());
    double recorded = seconds_of(status_of(in_build(SOURCES_RECORD)).st_mtim);
    for (Words line = equal(present, known) ? NO_WORDS : split(present, "\n"); *line; line++) {
        const char *path = after(*line, " ");
        // A file that was simply saved is left alone, or its editor would report a change.
        if (seconds_of(status_of(path).st_mtim) < recorded && !strstr(known, *line) &&
            utimensat(AT_FDCWD, path, NULL, 0) != 0)
            die("cannot renew the time stamp of %s: %s", path, strerror(errno));
    }
    return present;
}
