#include "options.h"
#include "die.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_options(const Option *table)
{
    for (const Option *option = table; option && option->name; option++) {
        int width = printf("  %s %s", option->name, option->value ? option->value : "");
        printf("%*s %s\n", width < 24 ? 24 - width : 0, "", option->help);
    }
}

static const Option *find_option(const Option *table, const char *name, size_t length)
{
    for (const Option *option = table; option && option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}

static uint64_t read_number(const Option *option, const char *text)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    uint64_t min = (uint64_t)option->min;
    uint64_t max = option->max > 0 ? (uint64_t)option->max : UINT64_MAX;
    if (!isdigit((unsigned char)*text) || *end || errno || value < min || value > max)
        die("%s takes a whole number from %llu to %llu, not '%s'", option->name,
            (unsigned long long)min, (unsigned long long)max, text);
    return value;
}

static double read_real(const Option *option, const char *text)
{
    char *end = NULL;
    double value = strtod(text, &end);
    bool in_range = value >= option->min && value <= option->max; // false for NaN
    if (end == text || *end || !in_range)
        die("%s takes a number from %.15g to %.15g, not '%s'", option->name, option->min,
            option->max, text);
    return value;
}

static void store(const Option *option, const char *text)
{
    if (option->flag && text)
        die("%s takes no value", option->name);
    if (option->flag)
        *option->flag = true;
    else if (!text)
        die("%s needs a value: %s %s", option->name, option->name, option->value);
    else if (option->number)
        *option->number = read_number(option, text);
    else if (option->real)
        *option->real = read_real(option, text);
    else
        *option->text = text;
}

/// Reads the option at `word`, and returns the last word that it used.
static char **read_option(char **word, const char *summary, const Option *options,
                          const Option *more)
{
    if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
        printf("%s\n\n", summary);
        print_options(options);
        print_options(more);
        exit(EXIT_SUCCESS);
    }
    size_t length = strcspn(*word, "=");
    const Option *option = find_option(options, *word, length);
    if (!option)
        option = find_option(more, *word, length);
    if (!option)
        die("there is no option '%s'; --help lists them", *word);

    if ((*word)[length] == '=')
        store(option, *word + length + 1);
    else
        store(option, !option->flag && word[1] ? *++word : NULL);
    return word;
}

void options_parse(char **argv, const char *summary, const Option *options, const Option *more)
{
    for (char **word = argv + 1; *word; word++)
        word = read_option(word, summary, options, more);
}

size_t options_parse_with_operands(char **argv, const char *summary, const Option *options)
{
    size_t count = 0;
    bool past_options = false;
    for (char **word = argv + 1; *word; word++) {
        if (past_options || **word != '-')
            argv[++count] = *word;
        else if (strcmp(*word, "--") == 0)
            past_options = true;
        else
            word = read_option(word, summary, options, NULL);
    }
    return count;
}
