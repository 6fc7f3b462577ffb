// The reader, on files put together here byte by byte.
#include "npy/npy.h"
#include "require.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define PATH "read.npy"
#define HEADER(descr, shape) "{'descr': '" descr "', 'fortran_order': False, 'shape': " shape "}"
#define BYTES(literal) literal, sizeof(literal) - 1

static void save_raw(const void *bytes, size_t count)
{
    FILE *file = fopen(PATH, "wb");
    REQUIRE(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

/// Returns the file's size.
static size_t save(char version, const char *header, const char *data, size_t data_bytes)
{
    char file[1024] = {'\x93', 'N', 'U', 'M', 'P', 'Y', version, 0};
    size_t length = strlen(header);
    memcpy(file + 8, &length, 4);
    char *end = mempcpy(stpcpy(file + (version == 1 ? 10 : 12), header), data, data_bytes);
    save_raw(file, (size_t)(end - file));
    return (size_t)(end - file);
}

static NpyArray load(const char *path)
{
    NpyArray array;
    NpyError error = {""};
    if (!npy_read(path, &array, &error))
        require_failed(error.text, __FILE__, __LINE__);
    return array;
}

static void require_refusal(const char *path, const char *cause)
{
    NpyArray array;
    NpyError error = {""};
    bool read = npy_read(path, &array, &error);
    printf("%s\n", error.text);
    REQUIRE(!read && strstr(error.text, path) == error.text && strstr(error.text, cause));
}

static void test_spellings_of_a_header(void)
{
    static const char *const headers[] = {
        "{'descr': '<u2', 'fortran_order': False, 'shape': (1, 2), }      \n",
        "{\"shape\":(1,2,),\"fortran_order\":False,\"descr\":\"=u2\"}",
        " { 'descr' : 'uint16' ,\r\n\t'fortran_order' : True , 'shape' : ( 1L , 2L ) }",
    };
    for (char version = 1; version <= 3; version++) {
        for (size_t i = 0; i < sizeof headers / sizeof headers[0]; i++) {
            save(version, headers[i], BYTES("\1\2\3\4 and a second array may follow"));
            NpyArray array = load(PATH);
            REQUIRE(strcmp(npy_type_name(array.type), "uint16") == 0);
            REQUIRE(array.dimensions == 2 && array.shape[0] == 1 && array.count == 2);
            REQUIRE(npy_bits(&array, 0) == 0x0201 && npy_bits(&array, 1) == 0x0403);
            npy_free(&array);
        }
    }
}

static void test_spellings_of_a_type(void)
{
    static const struct {
        const char *descr;
        const char *name;
        bool big_endian;
    } cases[] = {
        {"?", "bool", false},       {">?", "bool", false},       {"b1", "bool", false},
        {"b", "int8", false},       {"B", "uint8", false},       {">h", "int16", true},
        {"=H", "uint16", false},    {"i", "int32", false},       {"|I", "uint32", false},
        {"<l", "int64", false},     {">Q", "uint64", true},      {"e", "float16", false},
        {"<f", "float32", false},   {"<d", "float64", false},    {">d", "float64", true},
        {"byte", "int8", false},    {"int", "int64", false},     {"uintc", "uint32", false},
        {"half", "float16", false}, {"float", "float64", false}, {"float32", "float32", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char header[128];
        snprintf(header, sizeof header, HEADER("%s", "()"), cases[i].descr);
        save(1, header, BYTES("12345678"));
        NpyArray array = load(PATH);
        REQUIRE(strcmp(npy_type_name(array.type), cases[i].name) == 0);
        REQUIRE(array.type.big_endian == cases[i].big_endian);
        npy_free(&array);
    }
}

static void test_fortran_order(void)
{
    save(1, "{'descr': '>u2', 'fortran_order': True, 'shape': (2, 1, 3, 2)}",
         BYTES("\0\0\0\6\0\2\0\10\0\4\0\12\0\1\0\7\0\3\0\11\0\5\0\13"));
    NpyArray array = load(PATH);
    REQUIRE(array.count == 12);
    for (size_t i = 0; i < array.count; i++)
        REQUIRE(npy_bits(&array, i) == i);
    npy_free(&array);
}

static void test_refused_headers(void)
{
    static const char *const cases[][2] = {
        {HEADER("|O", "(1,)"), "Python objects"},
        {HEADER("<c8", "(1,)"), "complex"},
        {HEADER("<U2", "(1,)"), "text"},
        {HEADER("<M8[ns]", "(1,)"), "dates"},
        {HEADER("<f16", "(1,)"), "astype('float64')"},
        {HEADER("<D", "(1,)"), "complex"},
        {HEADER("c", "(1,)"), "text"},
        {HEADER("datetime64[s]", "(1,)"), "dates"},
        {HEADER("longdouble", "(1,)"), "astype('float64')"},
        {HEADER("<float32", "(1,)"), "unknown type"},
        {HEADER("<", "(1,)"), "unknown type"},
        {HEADER("<i3", "(1,)"), "unknown type ('<i3')"},
        {HEADER("", "(1,)"), "unknown type"},
        {HEADER("\033[2J", "(1,)"), "closing quote"},
        {"{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': ()}", "structured"},
        {HEADER("<f8", "(-1,)"), "0 or more"},
        {HEADER("<f8", "(1.5,)"), "expected ','"},
        {HEADER("<f8", "(1000000000000,)"), "needs 8000000000000 bytes of data, and it holds 8"},
        {HEADER("<f8", "(18446744073709551617,)"), "too large"},
        {HEADER("<f8", "(4294967296, 4294967296)"), "too large"},
        {HEADER("<f8", "(0, 2305843009213693952)"), "too large"},
        {HEADER("<f8", "(), 'x': 1"), "unknown key, 'x'"},
        {HEADER("<f8", "()") "}", "only padding"},
        {"{'descr': '<f8', 'shape': ()}", "lacks 'fortran_order'"},
        {"{'descr': '<f8', 'fortran_order': 0, 'shape': ()}", "True or False"},
        {"{'descr", "closing quote"},
        {"", "expected '{'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        save(1, cases[i][0], BYTES("12345678"));
        require_refusal(PATH, cases[i][1]);
    }
}

static void save_with_dimensions(int dimensions)
{
    char header[512];
    char *end = stpcpy(header, "{'descr': '|u1', 'fortran_order': True, 'shape': (");
    while (dimensions-- > 0)
        end = stpcpy(end, "1,");
    stpcpy(end, ")}");
    save(1, header, BYTES("7"));
}

static void test_limit_on_dimensions(void)
{
    save_with_dimensions(NPY_MAX_DIMENSIONS);
    NpyArray array = load(PATH);
    REQUIRE(array.dimensions == NPY_MAX_DIMENSIONS && npy_bits(&array, 0) == '7');
    npy_free(&array);
    save_with_dimensions(NPY_MAX_DIMENSIONS + 1);
    require_refusal(PATH, "over 64 dimensions");
}

static void test_other_files(void)
{
    static const struct {
        const char *bytes;
        size_t count;
        const char *cause;
    } cases[] = {
        {BYTES(""), "empty"},
        {BYTES("PK\3\4\24\0\0\0"), ".npz"},
        {BYTES("\x1f\x8b\10\0"), "gunzip"},
        {BYTES("1,2\n"), "np.loadtxt"},
        {BYTES("\xef\xbb\xbfmass;run\r\n3,7;1\r\n"), "np.loadtxt"},
        {BYTES("\xff\xfe\x31\0"), "utf-16"},
        {BYTES("\0\0\x80\x3f\0\0\0\x40"), "np.fromfile"},
        {BYTES("\x93NUMPY\4\0\0\0"), "version 4.0"},
        {BYTES("\x93NUMPY\2\0\xff\xff\xff\xff"), "the limit is 1048576"},
        {BYTES("\x93NUMPY\1\0\3\0{\0}"), "NUL"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        save_raw(cases[i].bytes, cases[i].count);
        require_refusal(PATH, cases[i].cause);
    }
    require_refusal("absent.npy", "No such file");
    require_refusal(".", "Is a directory");
}

static void test_every_truncation(void)
{
    for (size_t size = save(2, HEADER("<i4", "(2,)"), BYTES("12345678")); --size > 0;) {
        REQUIRE(truncate(PATH, (off_t)size) == 0);
        require_refusal(PATH, "truncated");
    }
}

static void test_int32(void)
{
    static const struct {
        const char *header;
        char data[9];
        int32_t item;
        const char *refusal;
    } cases[] = {
        {HEADER("|b1", "()"), "\5", 1, NULL},
        {HEADER("|i1", "()"), "\xfe", -2, NULL},
        {HEADER("|u1", "()"), "\xfe", 254, NULL},
        {HEADER(">i2", "()"), "\x80\1", -32767, NULL},
        {HEADER("<i4", "()"), "\0\0\0\x80", INT32_MIN, NULL},
        {HEADER("<i8", "()"), "\0\0\0\x80\xff\xff\xff\xff", INT32_MIN, NULL},
        {HEADER("<u4", "()"), "\xff\xff\xff\x7f", INT32_MAX, NULL},
        {HEADER("<u4", "()"), "\0\0\0\x80", 0, "element 0 does not fit"},
        {HEADER("<i8", "()"), "\xff\xff\xff\x7f\xff\xff\xff\xff", 0, "does not fit"},
        {HEADER("<u8", "()"), "\xff\xff\xff\xff\xff\xff\xff\xff", 0, "does not fit"},
        {HEADER("<f4", "()"), "", 0, "float32"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        save(1, cases[i].header, cases[i].data, 8);
        int32_t *items = NULL;
        size_t count = 0;
        NpyError error = {""};
        if (npy_read_int32(PATH, &items, &count, &error))
            REQUIRE(!cases[i].refusal && count == 1 && items[0] == cases[i].item);
        else
            REQUIRE(cases[i].refusal && strstr(error.text, cases[i].refusal));
        free(items);
    }
}

int main(void)
{
#ifndef __SANITIZE_ADDRESS__
    // No claim in a file may be believed before it is checked.
    REQUIRE(setrlimit(RLIMIT_AS, &(struct rlimit){64 << 20, 64 << 20}) == 0);
#endif
    test_spellings_of_a_header();
    test_spellings_of_a_type();
    test_fortran_order();
    test_refused_headers();
    test_limit_on_dimensions();
    test_other_files();
    test_every_truncation();
    test_int32();
    return EXIT_SUCCESS;
}
