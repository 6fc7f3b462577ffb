// compact-select: NumPy's x[x > 60], or another such test, on an .npy file, through libcompact.
#include "backend.h"
#include "errors.h"
#include "options.h"
#include "pieces.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define USAGE "Usage: compact-select IN.npy EXPR [-o OUT.npy]"
#define SUMMARY                                                                                    \
    "Keeps the elements that pass EXPR, as in 'x>60', or the rows, as in 'x[4]>20'.\n"             \
    "The operators are < <= > >= == != and &, which means \"has all these bits\"."

typedef struct {
    const char *input;
    const char *expression;
    const char *output; ///< NULL to count only.
} Arguments;

static Arguments read_arguments(char **argv)
{
    const char *output = NULL;
    const Option options[] = {{"-o", "OUT.npy", "save what is kept; - is standard output", .text = &output}, {0}};
    size_t operands = options_parse_with_operands(argv, USAGE "\n" SUMMARY, options);
    if (operands < 2)
        die("a file and an expression are needed\n" USAGE);
    if (operands > 2)
        die("unexpected '%s'; EXPR is one argument, in quotes\n" USAGE, argv[3]);
    return (Arguments){argv[1], argv[2], output};
}

static Expression read_expression(const char *text)
{
    Expression expression;
    ExpressionError error;
    if (!expression_parse(text, &expression, &error))
        die("%s\n  %.*s\n  %*s^", error.cause, EXPRESSION_MAX_BYTES, text, (int)error.offset, "");
    return expression;
}

/// The device is little-endian, so big-endian keys are reversed for the trip, and then back.
static void reverse_big_endian_keys(NpyArray *array, Plan plan, size_t length)
{
    for (size_t i = 0; array->type.big_endian && i < length; i++) {
        char *first = (char *)array->data + i * plan.item_bytes + plan.test.offset;
        for (char *last = first + array->type.bytes - 1; first < last; first++, last--) {
            char byte = *first;
            *first = *last;
            *last = byte;
        }
    }
}

/// Turns the array into what it keeps, and returns how many items it had.
static size_t select_array(NpyArray *array, Expression expression)
{
    Plan plan = plan_select(array, expression);
    reverse_big_endian_keys(array, plan, plan.length);
    size_t kept = select_in_pieces(array->data, plan);
    reverse_big_endian_keys(array, plan, kept);

    if (!expression.by_row)
        array->dimensions = 1;
    array->shape[0] = kept;
    array->count = kept * plan.item_bytes / array->type.bytes;
    return plan.length;
}

/// A device does not count: a script that sends both to /dev/null expects silence.
static bool is_standard_output(const char *path)
{
    struct stat named;
    struct stat standard;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
            named.st_dev == standard.st_dev && named.st_ino == standard.st_ino &&
            !S_ISCHR(named.st_mode));
}

/// Returns the stream that is left for messages.
static FILE *save(const NpyArray *array, const char *path)
{
    NpyError error;
    bool to_stdout = is_standard_output(path);
    if (!(to_stdout ? npy_write_stdout(array, &error) : npy_write(path, array, &error)))
        die("%s", error.text);
    return to_stdout ? stderr : stdout;
}

int main(int argc, char **argv)
{
    (void)argc;
    // The library's tests look for races. Here that would only cost the simulator time and memory.
    setenv("COURSE_SIM_RACES", "0", false);
    backend_start(argv);
    Arguments arguments = read_arguments(argv);
    Expression expression = read_expression(arguments.expression);

    NpyArray array;
    NpyError error;
    if (!npy_read(arguments.input, &array, &error))
        die("%s", error.text);
    size_t length = select_array(&array, expression);
    FILE *messages = arguments.output ? save(&array, arguments.output) : stdout;
    fprintf(messages, "kept %zu of %zu\nran on the %s\n", array.shape[0], length, backend_name());
    if (fflush(messages) != 0)
        die("cannot print the count: %s", strerror(errno));
    npy_free(&array);
    return EXIT_SUCCESS;
}
