#include "stamps.h"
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

#define RECORD "sources.txt" // a line of digest and path for each source
#define SHAPE "shape.txt"    // one digest of all the paths, and of the text of CMake's files

/// By the file system's clock, which on a network may not be this machine's.
static double stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
}

static bool is_cmake(const char *name)
{
    return equal(name, "CMakeLists.txt") || ends_with(name, ".cmake") || ends_with(name, ".in");
}

static bool is_source(const char *name)
{
    return fnmatch("[!.]*.@(c|cu|h|cuh|hpp|inc|inl)", name, FNM_EXTMATCH) == 0 || is_cmake(name);
}

static Words list_sources(void)
{
    Words places = WORDS(in_root("CMakeLists.txt"), in_root("chapters"), in_root("common"),
                         in_root("solutions"), in_root("tests"));
    FTS *walk = fts_open((char *const *)places, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        die("cannot list the course's files: %s", strerror(errno));
    Words sources = NO_WORDS;
    for (const FTSENT *entry; (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F && is_source(basename(entry->fts_path)))
            sources = append(sources, format("%s", entry->fts_path));
    fts_close(walk);
    return sources;
}

bool mend_time_stamps(void)
{
    Words known = split(read_file(in_build(RECORD)), "\n");
    double last_time = stamp_of(in_build(RECORD));
    write_file(in_build(".now"), "");
    double now = stamp_of(in_build(".now"));

    Words record = NO_WORDS;
    uint64_t shape = 0;
    for (Words path = list_sources(); *path; path++) {
        const char *line = format("%016" PRIx64 " %s", digest(read_file(*path)), *path);
        record = append(record, line);
        shape += digest(is_cmake(basename(*path)) ? line : *path);
        // A file that was simply saved is left alone, or its editor would report a change.
        double stamp = stamp_of(*path);
        if (stamp > now + 1 || (stamp < last_time && !has_word(known, line)))
            if (utimensat(AT_FDCWD, *path, NULL, 0) != 0)
                die("cannot mend the time stamp of %s: %s", *path, strerror(errno));
    }
    write_file(in_build(RECORD), join(record, "\n"));

    bool reshaped = !equal(read_file(in_build(SHAPE)), format("%" PRIx64, shape));
    if (reshaped)
        write_file(in_build(SHAPE), format("%" PRIx64, shape));
    return reshaped;
}

void forget_time_stamps(void)
{
    remove_path(in_build(SHAPE));
}
