/// @file
/// Command-line options, declared as a table that also makes the help.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One option. Set exactly one of `flag`, `number`, `real` and `text`: it receives the value, and
/// keeps what it held when the option is absent.
typedef struct {
    const char *name;  ///< With its dashes. NULL ends a table.
    const char *value; ///< What the help calls its value. NULL for a flag.
    const char *help;  ///< One line.
    bool *flag;        ///< Set when the option is present.
    uint64_t *number;  ///< A whole number from `min` to `max`, in decimal or 0x hexadecimal.
    double *real;      ///< Any number from `min` to `max`.
    const char **text; ///< Anything.
    double min;        ///< The least value allowed.
    double max;        ///< The greatest. For `number`, 0 sets no limit.
} Option;

/// Reads `--name value` and `--name=value` by two tables, of which `more` may be NULL. It answers
/// --help with `summary` and the tables, and stops the program on anything that it cannot read.
void options_parse(char **argv, const char *summary, const Option *options, const Option *more);

/// options_parse for a program that also takes operands: words without a leading dash, and all
/// after "--". It moves them to `argv[1]` onwards, and returns how many there are.
size_t options_parse_with_operands(char **argv, const char *summary, const Option *options);

#ifdef __cplusplus
}
#endif
