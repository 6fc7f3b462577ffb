#include "given.h"
#include "base/files.h"
#include "base/process.h"
#include "die.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char *ask_git(Words question)
{
    const char *answer = NULL;
    Words command = concat(WORDS("git", "-C", course.root), question);
    return capture(command, &answer, ignore_line) == 0 ? answer : NULL;
}

/// The last commit that came from the course and not from the learner, or "".
static const char *released_commit(void)
{
    static const char *commit;
    if (!commit && exists(in_root(".git"))) {
        // The upstream branch may be the learner's fork, which lacks the latest update.
        bool is_current = ask_git(WORDS("merge-base", "--is-ancestor", UPDATED_TO, "@{upstream}"));
        Words tips = WORDS(is_current ? "@{upstream}" : UPDATED_TO, "@{upstream}", "HEAD");
        for (Words tip = tips; *tip && !commit; tip++)
            commit = ask_git(WORDS("merge-base", "HEAD", *tip));
    }
    commit = trim(commit ? commit : "");
    return commit;
}

const char *original_text(const char *path)
{
    bool exported = is_folder(in_root("tests/originals"));
    if (!exported && *released_commit())
        return ask_git(WORDS("show", format("%s:%s", released_commit(), path)));
    const char *copy = format("%s/originals/%s", exported ? in_root("tests") : course.build, path);
    return exists(copy) ? read_file(copy) : NULL;
}

static const char *skip_space(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

static const char *skip_space_and_comments(const char *text)
{
    for (text = skip_space(text); starts_with(text, "//");)
        text = skip_space(text + strcspn(text, "\n"));
    return text;
}

static const char *without(const char *skip(const char *), const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    char *kept = host_alloc(strlen(text) + 1, 1);
    char *end = kept;
    for (text = skip(starts_with(text, mark) ? after(text, mark) : text); *text;
         text = skip(text + 1))
        *end++ = *text;
    return kept;
}

bool same_source(const char *a, const char *b)
{
    return equal(without(skip_space, a), without(skip_space, b));
}

bool same_code(const char *a, const char *b)
{
    return equal(without(skip_space_and_comments, a), without(skip_space_and_comments, b));
}

bool is_starter(const Exercise *exercise, const char *text)
{
    // The digests of the code of released starters that have changed since.
    Words earlier = WORDS("7.1 f019226c3802f424", "7.2 5b5def21ed69ff84", "9.1 e6ef81a8b8da6a74");
    const char *code = without(skip_space_and_comments, text);
    return same_code(text, read_file(in_root(exercise->starter))) ||
           has_word(earlier, format("%s %" PRIx64, exercise->id, digest(code)));
}

bool is_edited_header(const char *path)
{
    const char *text =
        ends_with(path, ".h") || ends_with(path, ".cuh") ? original_text(path) : NULL;
    return text && !same_source(text, read_file(in_root(path)));
}

/// Where `#include "name"` finds one of the course's headers, whether or not it is still there.
static const char *find_header(const Exercise *exercise, const char *name, const char **text)
{
    Words folders = WORDS(parent_of(exercise->file), "common/host", "common", "common/device");
    for (int deleted = 0; deleted < 2; deleted++) {
        for (Words folder = folders; *folder; folder++) {
            const char *path = format("%s/%s", *folder, name);
            *text = exists(in_root(path)) != deleted ? original_text(path) : NULL;
            if (*text)
                return path;
        }
    }
    return NULL;
}

Words given_headers(const Exercise *exercise, const char *source)
{
    static const char opening[] = "\n#include \"";
    Words seen = NO_WORDS;
    const char *unread = format("\n%s", read_file(in_root(source)));
    while (*(unread = after(unread, opening))) {
        const char *text = NULL;
        const char *path = find_header(exercise, before(unread, "\""), &text);
        if (!path || has_word(seen, path))
            continue;
        seen = append(seen, path);
        unread = format("%s\n%s", unread, text);
    }
    return seen;
}

Words edited_headers(const Exercise *exercise, const char *source)
{
    Words edited = NO_WORDS;
    for (Words path = given_headers(exercise, source); *path; path++)
        if (!same_source(original_text(*path), read_file(in_root(*path))))
            edited = append(edited, *path);
    return edited;
}
