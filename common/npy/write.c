// A file is written under a temporary name beside its own, and renamed once it is whole. An error
// or a signal that ends the program meanwhile removes the temporary file.
#include "internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PREFIX_BYTES = NPY_MAGIC_BYTES + 4, // With the version and the header's length.
    HEADER_ALIGNMENT = 64,
    GROWTH_DIGITS = 21, // NumPy leaves room for the first length to grow to this many.
    HEADER_CAPACITY = 256 + NPY_MAX_DIMENSIONS * (GROWTH_DIGITS + 2),
};

static char temporary[PATH_MAX + sizeof "/.npy-4294967295.partial"];

static void require(bool succeeded, const char *name)
{
    if (succeeded)
        return;
    int failure = errno;
    unlink(temporary);
    die("cannot write to %s: %s", name, strerror(failure));
}

static void end_by_signal(int number)
{
    unlink(temporary);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signals(void)
{
    static const int ending[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof ending / sizeof *ending; i++)
        if (signal(ending[i], end_by_signal) == SIG_IGN)
            signal(ending[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // A limit on file size then fails the write, as a full disk does.
}

/// Fills in all that comes before the data, spaced as NumPy spaces it, and returns its length.
static size_t format_header(char header[HEADER_CAPACITY], const NpyArray *array)
{
    NpyType type = array->type;
    const char *order = type.big_endian ? ">" : "<";
    char *end = header + PREFIX_BYTES;
    end += sprintf(end, "{'descr': '%s%c%u', 'fortran_order': False, 'shape': (",
                   type.bytes == 1 ? "|" : order, (char)type.kind, type.bytes);
    for (unsigned d = 0; d < array->dimensions; d++)
        end += sprintf(end, "%s%zu", d ? ", " : "", array->shape[d]);
    end += sprintf(end, "%s), }", array->dimensions == 1 ? "," : "");
    if (array->dimensions > 0)
        end += sprintf(end, "%*s", GROWTH_DIGITS - snprintf(NULL, 0, "%zu", array->shape[0]), "");
    end += sprintf(end, "%*s\n", HEADER_ALIGNMENT - (int)(end + 1 - header) % HEADER_ALIGNMENT, "");

    size_t length = (size_t)(end - header) - PREFIX_BYTES;
    const unsigned char version_and_length[] = {1, 0, length & 0xff, length >> 8};
    memcpy(mempcpy(header, NPY_MAGIC, NPY_MAGIC_BYTES), version_and_length, 4);
    return PREFIX_BYTES + length;
}

void npy_write_stream(const char *name, FILE *file, const NpyArray *array)
{
    char header[HEADER_CAPACITY];
    require(file && fwrite(header, format_header(header, array), 1, file) == 1 &&
                fwrite(array->data, array->type.bytes, array->count, file) == array->count &&
                fflush(file) == 0,
            name);
}

static void write_and_rename(const char *path, const char *target, mode_t mode,
                             const NpyArray *array)
{
    const char *slash = strrchr(target, '/');
    snprintf(temporary, sizeof temporary, "%.*s.npy-%d.partial",
             slash ? (int)(slash + 1 - target) : 0, target, getpid());
    catch_signals();
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor < 0)
        *temporary = '\0'; // Any file of that name is not this program's to remove.
    require(descriptor >= 0, path);
    FILE *file = fdopen(descriptor, "w");
    npy_write_stream(path, file, array);
    require(fsync(descriptor) == 0 && fclose(file) == 0 && rename(temporary, target) == 0, path);
}

void npy_write(const char *path, const NpyArray *array)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        write_and_rename(path, path, 0666, array);
    } else if (S_ISREG(old.st_mode)) {
        // As a plain write would, this follows links and respects a read-only file.
        char target[PATH_MAX];
        require(realpath(path, target) && access(target, W_OK) == 0, path);
        write_and_rename(path, target, old.st_mode & 0777, array);
    } else { // A pipe or a device, which a rename would destroy.
        FILE *file = fopen(path, "w");
        npy_write_stream(path, file, array);
        require(fclose(file) == 0, path);
    }
}
