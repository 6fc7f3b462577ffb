// The element types as headers spell them: those that are read, and how to convert the others.
#include "internal.h"

#include <fnmatch.h>

/// As in NumPy, a code may follow a mark of the byte order, and a name may not.
#define SPELLED(codes, names) "@(?([<>|=])@(" codes ")|" names ")"

/// C's types have their sizes on 64-bit Linux. bool8, int0, uint0 and float_ are NumPy 1's.
static const struct {
    NpyKind kind;
    unsigned bytes;
    const char *name;
    const char *pattern;
} types[] = {
    {NPY_BOOL, 1, "bool", SPELLED("b*(0)1|[?]", "bool|bool_|bool8")},
    {NPY_INT, 1, "int8", SPELLED("i*(0)1|b", "int8|byte")},
    {NPY_INT, 2, "int16", SPELLED("i*(0)2|h", "int16|short")},
    {NPY_INT, 4, "int32", SPELLED("i*(0)4|i", "int32|intc")},
    {NPY_INT, 8, "int64", SPELLED("i*(0)8|[lqnp]", "int64|int|int_|long|longlong|intp|int0")},
    {NPY_UINT, 1, "uint8", SPELLED("u*(0)1|B", "uint8|ubyte")},
    {NPY_UINT, 2, "uint16", SPELLED("u*(0)2|H", "uint16|ushort")},
    {NPY_UINT, 4, "uint32", SPELLED("u*(0)4|I", "uint32|uintc")},
    {NPY_UINT, 8, "uint64", SPELLED("u*(0)8|[LQNP]", "uint64|uint|ulong|ulonglong|uintp|uint0")},
    {NPY_FLOAT, 2, "float16", SPELLED("f*(0)2|e", "float16|half")},
    {NPY_FLOAT, 4, "float32", SPELLED("f*(0)4|f", "float32|single")},
    {NPY_FLOAT, 8, "float64", SPELLED("f*(0)8|d", "float64|float|double|float_")},
};

/// The first that matches applies.
static const struct {
    const char *pattern;
    const char *elements;
    const char *conversion;
} refused[] = {
    {SPELLED("O*", "object*"), "Python objects", "np.load(FILE, allow_pickle=True).astype(float)"},
    {SPELLED("[FDG]|c?*", "complex*"), "complex numbers", "np.load(FILE).real"},
    {SPELLED("[SUTa]*|c", "str*|bytes*|unicode*"), "text", "np.load(FILE).astype(float)"},
    {SPELLED("[Mm]*", "?([<>|=])@(datetime|timedelta)*"), "dates or durations",
     "np.load(FILE).astype('int64')"},
    {SPELLED("V*", "void*"), "raw bytes", "np.load(FILE).view('uint8')"},
    {SPELLED("g|f[0-9]*", "float96|float128|longdouble"), "floats of an unsupported size",
     "np.load(FILE).astype('float64')"},
    {"*", "elements of an unknown type", "np.load(FILE)"},
};

const char *npy_type_name(NpyType type)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (types[i].kind == type.kind && types[i].bytes == type.bytes)
            return types[i].name;
    return "unknown";
}

NpyType npy_parse_type(const char *path, const char *descr)
{
    // Every mark but '>' means little-endian or the host's order, and CUDA's hosts are all that.
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (fnmatch(types[i].pattern, descr, FNM_EXTMATCH) == 0)
            return (NpyType){types[i].kind, types[i].bytes, *descr == '>' && types[i].bytes > 1};
    size_t i = 0;
    while (i + 1 < sizeof refused / sizeof *refused &&
           fnmatch(refused[i].pattern, descr, FNM_EXTMATCH) != 0)
        i++;
    die("%s: it holds %s ('%s'); convert it with np.save('new.npy', %s)", path, refused[i].elements,
        descr, refused[i].conversion);
}
