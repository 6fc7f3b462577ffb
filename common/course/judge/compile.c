// An answer is compiled straight from the manifest's command, with no build system in between.
#include "base/files.h"
#include "base/process.h"
#include "project/stale.h"
#include "trial.h"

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

bool compile_answer(Trial *trial, bool for_gpu)
{
    Words command = compile_command(trial->answer, for_gpu);
    Words flags = WORDS(environment("NVCC_PREPEND_FLAGS"), environment("NVCC_APPEND_FLAGS"));
    Words neighbours = find_files(parent_of(trial->answer->source), "*.*h"); // one may hide another
    Words settings = concat(concat(command, flags), neighbours);
    const char *record = in_work(trial, "fingerprint");
    Words files = included_files(trial->answer);
    if (equal(read_file(record), fingerprint(settings, files)) &&
        exists(in_work(trial, "answer.o")))
        return vet_includes(trial, files);

    remove_path(record);
    double start = time_in(trial->answer->work);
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

    const char *made_from = fingerprint(settings, files);
    if (!any_saved_since(files, start))
        write_file(record, made_from);
    return true;
}
