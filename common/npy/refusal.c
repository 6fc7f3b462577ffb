// What another kind of file seems to be, and the NumPy that turns it into an .npy file.
#include "internal.h"

#include <string.h>

static const struct {
    const char *magic;
    const char *explanation;
} formats[] = {
    {"PK\x03\x04", "it is an .npz or other zip archive; take one array from it with "
                   "np.save('new.npy', np.load(FILE)['NAME'])"},
    {"\x1f\x8b", "it is compressed with gzip; unpack it with gunzip"},
    {"\x89HDF", "it is an HDF5 file; take one array from it with "
                "np.save('new.npy', h5py.File(FILE)['NAME'])"},
    {"\xff\xfe", "it is UTF-16 text; convert it with "
                 "np.save('new.npy', np.loadtxt(FILE, delimiter=',', encoding='utf-16'))"},
    {"\xfe\xff", "it is UTF-16 text; convert it with "
                 "np.save('new.npy', np.loadtxt(FILE, delimiter=',', encoding='utf-16'))"},
};

static bool looks_like_text(const unsigned char *start, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        if (start[i] < ' ' && start[i] != '\t' && start[i] != '\n' && start[i] != '\r')
            return false;
    return true;
}

static const char *other_format(const unsigned char *start, size_t bytes)
{
    if (bytes == 0)
        return "it is empty";
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        size_t length = strlen(formats[i].magic);
        if (bytes >= length && memcmp(start, formats[i].magic, length) == 0)
            return formats[i].explanation;
    }
    if (looks_like_text(start, bytes))
        return "it is text, such as CSV; convert it with "
               "np.save('new.npy', np.loadtxt(FILE, delimiter=','))";
    return "if it holds raw numbers, convert it with np.save('new.npy', np.fromfile(FILE, DTYPE))";
}

void npy_refuse_format(const char *path, const unsigned char *start, size_t bytes)
{
    die("%s: not an .npy file: %s", path, other_format(start, bytes));
}
