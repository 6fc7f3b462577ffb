#include "files.h"
#include "die.h"
#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_folder(const char *path)
{
    return exists(format("%s/.", path));
}

static char *read_bytes(const char *path, size_t *size)
{
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0 ? errno != ENOENT : fstat(file, &status) != 0)
        die("cannot read %s: %s", path, strerror(errno));
    char *bytes = host_alloc((size_t)status.st_size + 1, 1);
    ssize_t got = file < 0 ? 0 : read(file, bytes, (size_t)status.st_size);
    if (got < 0)
        die("cannot read %s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    *size = (size_t)got;
    return bytes;
}

char *read_file(const char *path)
{
    size_t size = 0;
    char *text = read_bytes(path, &size);
    for (char *zero = text; (zero = memchr(zero, '\0', size - (size_t)(zero - text)));)
        *zero = '?';
    return text;
}

bool is_binary(const char *path)
{
    size_t size = 0;
    size_t length = strlen(read_bytes(path, &size));
    return length < size;
}

void write_file(const char *path, const char *text)
{
    make_folder(parent_of(path));
    const char *draft = format("%s.%d.part", path, getpid());
    FILE *file = fopen(draft, "w");
    bool written = file && fputs(text, file) >= 0;
    if ((file && fclose(file) != 0) || !written || rename(draft, path) != 0) {
        const char *cause = strerror(errno);
        unlink(draft);
        die("cannot write %s: %s", path, cause);
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_path(const char *path)
{
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        die("cannot remove %s: %s", path, strerror(errno));
}

void make_folder(const char *path)
{
    if (is_folder(path))
        return;
    if (!equal(path, parent_of(path)))
        make_folder(parent_of(path));
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        die("cannot make the folder %s: %s", path, strerror(errno));
}

const char *parent_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : format("%.*s", (int)(slash - path), path);
}

const char *resolve(const char *path)
{
    const char *real = realpath(path, NULL);
    return real ? real : path;
}

bool is_within(const char *path, const char *folder)
{
    return starts_with(path, folder) && strchr("/", path[strlen(folder)]);
}

Words find_files(const char *folder, const char *pattern)
{
    const char *literal = replace(replace(folder, "*", "\\*"), "?", "\\?");
    glob_t found;
    return glob(format("%s/%s", literal, pattern), 0, NULL, &found) == 0 ? (Words)found.gl_pathv
                                                                         : NO_WORDS;
}

uint64_t digest(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

int take_lock(const char *path, const char *holder)
{
    enum { QUIET_TRIES = 300, PAUSE_US = 10000 };
    make_folder(parent_of(path));
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        die("cannot write %s: %s", path, strerror(errno));
    // Any other failure is a file system without locks.
    for (int tries = 0; flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; tries++) {
        if (tries == QUIET_TRIES)
            progress_say(format("Waiting for %s", holder));
        usleep(PAUSE_US);
    }
    return lock;
}
