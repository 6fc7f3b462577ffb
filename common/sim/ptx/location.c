// Follows inlining back to a line that the program's author wrote. `.loc` names only the direct
// caller, but that caller always had a `.loc` of its own earlier, so the answer is handed down.
#include "decoder.h"

enum { IN_LIBRARY, IN_OWN_HEADER, IN_OWN_SOURCE };

static Position take_position(Lexer *lexer)
{
    Position position;
    position.file = take_count(lexer, UINT32_MAX);
    position.line = take_count(lexer, UINT32_MAX);
    position.column = take_count(lexer, UINT32_MAX);
    return position;
}

static const SourceFile *file_of(const Decoder *decoder, Position position)
{
    const Module *module = decoder->function->module;
    for (size_t i = 0; i < module->files.count; i++)
        if (module->files.items[i].number == position.file)
            return &module->files.items[i];
    syntax_error(&decoder->lexer, "a declared file before this");
}

static int closeness_of(const SourceFile *file)
{
    const char *extension = strrchr(file->path, '.');
    if (extension && strcmp(extension, ".cu") == 0)
        return IN_OWN_SOURCE;
    return file->is_library ? IN_LIBRARY : IN_OWN_HEADER;
}

static bool is_in_cub(const SourceFile *file)
{
    return file->is_library && (strstr(file->path, "/cub/") || strstr(file->path, "/thrust/"));
}

/// The position's own line, unless its caller's is closer to the author.
static Location locate(const Decoder *decoder, Position position, const Location *caller)
{
    const SourceFile *file = file_of(decoder, position);
    if (is_in_cub(file))
        decoder->function->library_file = file->path;
    int closeness = closeness_of(file);
    if (caller && (caller->closeness > closeness || position.line == 0))
        return (Location){position, caller->site, caller->closeness};
    return (Location){position, site_at(file->path, (unsigned)position.line), closeness};
}

static Location recall(const Decoder *decoder, Position position)
{
    for (size_t i = decoder->locations.count; i-- > 0;)
        if (memcmp(&decoder->locations.items[i].position, &position, sizeof position) == 0)
            return decoder->locations.items[i];
    return locate(decoder, position, NULL);
}

void decode_location(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    Position position = take_position(lexer);
    Location location;
    if (accept_token(lexer, ",")) {
        skip_past(lexer, "inlined_at");
        Location caller = recall(decoder, take_position(lexer));
        location = locate(decoder, position, &caller);
    } else {
        location = locate(decoder, position, NULL);
    }
    APPEND(decoder->locations, location);
    const SourceFile *file = file_of(decoder, position);
    const char *header = file->is_library ? strstr(file->path, "/cooperative_groups") : NULL;
    decoder->from_cub = is_in_cub(file);
    decoder->in_collective = header && !strstr(header, "async");
    if (location.site->line) // Line 0 is code that the compiler merged from several lines.
        decoder->site = location.site;
}
