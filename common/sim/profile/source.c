// The text of the program's source files.
#include "profile.h"

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Phrase source_line(const char *path, unsigned number)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return phrase("%s", "");
    char *line = NULL;
    size_t room = 0;
    while (number > 0 && getline(&line, &room, file) >= 0)
        number--;
    const char *text = line && number == 0 ? line + strspn(line, " \t") : "";
    Phrase found = phrase("%.*s", (int)strcspn(text, "\r\n\033"), text);
    free(line);
    fclose(file);
    return found;
}

unsigned find_source_line(const char *path, const char *text, const char *more_text)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    char *line = NULL;
    size_t room = 0;
    unsigned found = 0;
    for (unsigned number = 1; !found && getline(&line, &room, file) >= 0; number++) {
        const char *code = strstr(line, text), *comment = strstr(line, "//");
        if (code && strstr(code, more_text) && !(comment && comment < code))
            found = number;
    }
    free(line);
    fclose(file);
    return found;
}
