#include "text.h"
#include "die.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const NO_WORDS[] = {NULL};

const char *format(const char *pattern, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0)
        die("out of memory");
    return text;
}

bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && equal(text + strlen(text) - strlen(end), end);
}

const char *before(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? format("%.*s", (int)(found - text), text) : text;
}

const char *after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? found + strlen(mark) : "";
}

const char *replace(const char *text, const char *old, const char *new)
{
    return format("%s%s", join(split(text, old), new), ends_with(text, old) ? new : "");
}

const char *trim(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return format("%.*s", (int)length, text);
}

const char *add_line(const char *text, const char *line)
{
    return format("%s%s%s", text, *text && *line ? "\n" : "", line);
}

Words split(const char *text, const char *separator)
{
    size_t count = 1;
    for (const char *rest = text; *rest; rest = after(rest, separator))
        count++;
    const char **words = host_alloc(count, sizeof *words);
    for (size_t i = 0; *text; text = after(text, separator))
        words[i++] = before(text, separator);
    return words;
}

const char *join(Words words, const char *separator)
{
    size_t size = 1;
    for (Words word = words; *word; word++)
        size += strlen(*word) + strlen(separator);
    char *text = host_alloc(size, 1);
    for (char *end = text; *words; words++)
        end = stpcpy(stpcpy(end, *words), words[1] ? separator : "");
    return text;
}

size_t count_words(Words words)
{
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

bool has_word(Words words, const char *word)
{
    while (*words && !equal(*words, word))
        words++;
    return *words != NULL;
}

Words concat(Words first, Words second)
{
    const char **both = host_alloc(count_words(first) + count_words(second) + 1, sizeof *both);
    memcpy(both, first, count_words(first) * sizeof *both);
    memcpy(both + count_words(first), second, count_words(second) * sizeof *both);
    return both;
}

Words append(Words words, const char *word)
{
    return concat(words, WORDS(word));
}
