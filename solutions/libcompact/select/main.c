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
    "Keeps the elements that pass EXPR, as in 'x>60', '1<x<5' or '~np.isnan(x)',\n"                \
    "or the rows, as in 'x[:,4]>20'. 'x&5' means \"has all these bits\"."

typedef struct {
    const char *input;
    const char *expression;
    const char *output; ///< NULL to count only.
} Arguments;

/// '-1<x<5' starts like an option. With a space in front, it is an operand that means the same.
static void shield_leading_minus(char **argv)
{
    for (char **word = argv + 1; *word && strcmp(*word, "--") != 0; word++) {
        bool is_output = strncmp(*word, "-o", 2) == 0 || strcmp(word[-1], "-o") == 0;
        bool compares = strpbrk(*word, "<>!") || strstr(*word, "==");
        if (**word == '-' && compares && !is_output) {
            static char shielded[EXPRESSION_MAX_BYTES + 2];
            snprintf(shielded, sizeof shielded, " %s", *word);
            *word = shielded;
            return;
        }
    }
}

static Arguments read_arguments(char **argv)
{
    shield_leading_minus(argv);
    const char *output = NULL;
    const Option options[] = {
        {"-o", "OUT.npy", "save what is kept; - is standard output", .text = &output}, {0}};
    size_t operands = options_parse_with_operands(argv, USAGE "\n" SUMMARY, options);
    if (operands < 2)
        die("a file and an expression are needed\n" USAGE);
    if (operands > 2)
        die("unexpected '%s'; EXPR is one argument, in quotes\n" USAGE, argv[3]);
    return (Arguments){argv[1], argv[2], output};
}

/// Turns the array into what it keeps, and returns how many items it had.
static size_t select_array(NpyArray *array, const Expression *expression)
{
    Plan plan = plan_select(array, expression);
    size_t kept = select_in_pieces(array->data, plan);

    const size_t *item_shape = array->shape + array->dimensions - plan.item_dimensions;
    memmove(array->shape + 1, item_shape, plan.item_dimensions * sizeof *item_shape);
    array->shape[0] = kept;
    array->dimensions = 1 + plan.item_dimensions;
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
    if (is_standard_output(path)) {
        npy_write_stream("standard output", stdout, array);
        return stderr;
    }
    npy_write(path, array);
    return stdout;
}

int main(int argc, char **argv)
{
    (void)argc;
    // The library's tests look for races. Here that would only cost the simulator time and memory.
    setenv("COURSE_SIM_RACES", "0", false);
    backend_start(argv);
    Arguments arguments = read_arguments(argv);
    Expression expression;
    expression_parse(arguments.expression, &expression);

    NpyArray array = npy_read(arguments.input);
    size_t length = select_array(&array, &expression);
    FILE *messages = arguments.output ? save(&array, arguments.output) : stdout;
    fprintf(messages, "kept %zu of %zu\nran on the %s\n", array.shape[0], length, backend_name());
    if (fflush(messages) != 0)
        die("cannot print the count: %s", strerror(errno));
    npy_free(&array);
    return EXIT_SUCCESS;
}
