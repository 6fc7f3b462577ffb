// An answer is compiled straight from the manifest's command, with no build system in between. What
// decides whether it is compiled again is the text of the files that it includes, not their stamps.
#include "base/files.h"
#include "base/process.h"
#include "trial.h"

#include <inttypes.h>
#include <sys/stat.h>

static Words compile_command(const Answer *answer, bool for_gpu)
{
    const Exercise *exercise = answer->exercise;
    Words command = manifest_list(format("compile.%s", exercise->is_cuda ? "cu" : "c"));
    if (exercise->is_cuda)
        command = concat(command, manifest_list(format("%s.ptx", exercise->chapter->id)));
    if (for_gpu)
        command = concat(command, manifest_list("gpu-code"));
    for (Words folder = WORDS(parent_of(exercise->file), "common/host", "common"); *folder;
         folder++)
        for (Words top = WORDS(answer->own, course.root); *top; top++)
            if (is_folder(format("%s/%s", *top, *folder)))
                command = append(command, format("-I%s/%s", *top, *folder));
    if (exercise->chapter->library_headers)
        command = append(command, format("-I%s", exercise->chapter->library_headers));
    return concat(command, WORDS(answer->source, "-MF", "includes", "-MT", "answer.o"));
}

Words included_files(const Answer *answer)
{
    // The compiler writes them as a rule for make.
    const char *rule = after(read_file(format("%s/includes", answer->work)), ":");
    rule = replace(replace(replace(rule, "\\\n", " "), "\n", " "), "\\ ", "\n");
    Words files = NO_WORDS;
    for (Words word = split(rule, " "); *word; word++)
        if (**word)
            files = append(files, replace(replace(*word, "\n", " "), "\\#", "#"));
    return files;
}

static double changed_at(const char *path)
{
    struct stat status = {0};
    stat(path, &status); // a file that is gone reads as 0
    return (double)status.st_ctim.tv_sec + 1e-9 * (double)status.st_ctim.tv_nsec;
}

/// A digest of all that goes into answer.o. The system's thousand headers go by their stamps.
static const char *fingerprint(const Answer *answer, Words command, Words files)
{
    Words settings = WORDS(environment("NVCC_PREPEND_FLAGS"), environment("NVCC_APPEND_FLAGS"));
    Words neighbours = find_files(parent_of(answer->source), "*.*h"); // one may hide another
    uint64_t sum = digest(join(concat(concat(command, settings), neighbours), "\n"));
    for (; *files; files++) {
        bool editable = (is_within(*files, course.root) || is_within(*files, answer->own)) &&
                        !is_within(*files, in_root(".tools"));
        sum = 31 * sum + digest(editable ? read_file(*files) : format("%f", changed_at(*files)));
    }
    return format("%" PRIx64, sum);
}

bool compile_answer(Trial *trial, bool for_gpu)
{
    Words command = compile_command(trial->answer, for_gpu);
    const char *record = in_work(trial, "fingerprint");
    Words files = included_files(trial->answer);
    if (equal(read_file(record), fingerprint(trial->answer, command, files)) &&
        exists(in_work(trial, "answer.o")))
        return vet_includes(trial, files);

    write_file(record, "");
    double started = changed_at(record);
    remove_path(in_work(trial, "includes"));
    bool compiled =
        trial_build(trial, "compiling", concat(command, WORDS("-MD", "-c", "-o", "answer.o")));
    if (!compiled && trial->verdict.outcome != DOES_NOT_COMPILE)
        return false;
    // Errors quote what was included. Unless that has been vetted, show only the preprocessor's.
    if (!exists(in_work(trial, "includes")) &&
        !trial_build(trial, "compiling", concat(command, WORDS("-w", "-M"))))
        return false;
    files = included_files(trial->answer);
    if (!vet_includes(trial, files) || !compiled)
        return false;

    const char *print = fingerprint(trial->answer, command, files);
    while (*files && changed_at(*files) < started)
        files++;
    if (!*files) // or else one was saved while the compiler ran
        write_file(record, print);
    return true;
}
