#include "messages.h"
#include "base/files.h"
#include "die.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ERRORS = 3, MAX_QUOTED_LINES = 6, MAX_WIDTH = 240, MAX_UNKNOWN_LINES = 20 };

typedef struct {
    const char *file; ///< NULL if there is none.
    unsigned line;
} Place;

static bool is_error(const char *line)
{
    static regex_t pattern;
    if (!pattern.re_nsub &&
        regcomp(&pattern,
                "^([^ ].*[:;] |ptxas |nvcc |CMake )?(fatal |catastrophic )?([Ee]rror|fatal)"
                "( #[^ ]+| at .*| *):|: (undefined reference to|multiple definition of) ",
                REG_EXTENDED) != 0)
        die("out of memory");
    return !starts_with(line, "collect2:") && regexec(&pattern, line, 0, NULL, 0) == 0;
}

bool blames_the_code(const char *output)
{
    Words troubles = WORDS("No space left on device", "Disk quota exceeded", "Input/output error",
                           "Cannot allocate memory", "Resource temporarily unavailable",
                           "out of memory", " signal terminated", " to signal ");
    bool has_error = false;
    for (Words line = split(output, "\n"); *line; line++) {
        for (Words trouble = troubles; *trouble; trouble++)
            if (**line != ' ' && strstr(*line, *trouble)) // an indented line quotes the code
                return false;
        has_error = has_error || is_error(*line);
    }
    return has_error;
}

/// Where a line names a file in `own`: as in "a.cu(3)", "a.c:3" or "at line 3 of a.cu".
static Place own_place(const char *line, const char *own)
{
    const char *start = strstr(line, format("%s/", own));
    if (!start)
        return (Place){0};
    size_t length = strlen(own) + strcspn(start + strlen(own), "(:");
    const char *number = start[length] ? start + length + 1 : after(line, " at line ");
    unsigned line_number = (unsigned)strtoul(number, NULL, 10);
    return (Place){line_number ? format("%.*s", (int)length, start) : NULL, line_number};
}

/// nvcc names it in the lines under an error. gcc does so in a note there, or in a line above.
static Place place_behind(Words lines, Words error, const char *own)
{
    Place place = {0};
    for (Words line = error + 1; !place.file && *line && **line && !is_error(*line); line++)
        place = own_place(*line, own);
    for (Words line = error; !place.file && line > lines && *line[-1] && !is_error(line[-1]);)
        place = own_place(*--line, own);
    return place;
}

static const char *shorten(const char *line)
{
    return strlen(line) > MAX_WIDTH ? format("%.*s ...", MAX_WIDTH, line) : line;
}

static const char *quote_place(Place place)
{
    Words source = split(read_file(place.file), "\n");
    return place.line <= count_words(source) ? shorten(trim(source[place.line - 1])) : "";
}

static const char *describe(Words lines, Words error, const char *own)
{
    const char *message = strstr(*error, "error");
    Place place = strstr(*error, own) || !message ? (Place){0} : place_behind(lines, error, own);
    if (place.file)
        return format("%s(%u): %s\n      %s\n  (the compiler met it in %s, which this line uses)",
                      place.file, place.line, shorten(message), quote_place(place),
                      before(basename(before(*error, ":")), "("));

    size_t path_length = starts_with(*error, own) ? strlen(own) : 0;
    const char *text = format("%.*s%s", (int)path_length, *error, shorten(*error + path_length));
    for (Words line = error + 1; *line && **line == ' ' && line - error <= MAX_QUOTED_LINES;
         line++) {
        if (strstr(*line, "detected during"))
            break;
        text = add_line(text, shorten(*line));
    }
    return text;
}

const char *first_errors(const char *output, const char *own)
{
    Words lines = split(output, "\n");
    Words shown = NO_WORDS;
    Words line = lines;
    for (; *line && count_words(shown) < MAX_ERRORS; line++) {
        const char *error = is_error(*line) ? describe(lines, line, own) : NULL;
        if (error && !has_word(shown, error))
            shown = append(shown, error);
    }
    size_t more = 0;
    for (; *line; line++)
        more += is_error(*line);
    if (more > 0)
        return format("%s\n(and %zu more; fixing the first often removes them)", join(shown, "\n"),
                      more);
    // With no error that is known here, the cause is likeliest at the end.
    Words last = line - lines > MAX_UNKNOWN_LINES ? line - MAX_UNKNOWN_LINES : lines;
    return join(*shown ? shown : last, "\n");
}
