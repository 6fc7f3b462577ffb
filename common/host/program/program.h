/// @file
/// What every chapter's program shares: options, input, buffers, verifying and measuring.
#pragma once

#include "host/backend.h"
#include "host/buffers.h"
#include "host/errors.h"
#include "host/options.h"
#include "host/reference.h"
#include "host/timing.h"
#include "npy/npy.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What is particular to one program. Only `summary` is required.
typedef struct {
    const char *summary;    ///< The first line of --help.
    const Option *options;  ///< Its own options, beside the common ones.
    size_t simulator_items; ///< The default --n on the simulator. 0 means 100,000.
    size_t gpu_items;       ///< The default --n on a GPU. 0 means 2^24.
    bool own_input;         ///< It makes or reads its own input, so `Program.items` stays NULL.
    bool host_only;         ///< It runs no kernel.
    bool own_selectivity;   ///< Its work decides how much is kept, so --keep is refused.
} ProgramSpec;

/// An input of at most this many items is printed, with what becomes of it.
enum { MAX_SHOWN = 32 };

/// Device memory from program_output.
typedef struct ProgramOutput ProgramOutput;

/// One run of a program. It may change `n`, `keep_percent` and the four members after that, to
/// describe the steps that it measures next.
typedef struct {
    int32_t *items;         ///< The input, on the host.
    unsigned n;             ///< Its length, at most 2^30.
    int32_t threshold;      ///< Items above this are kept.
    int32_t *expected;      ///< The kept items, in order.
    unsigned kept;          ///< How many they are.
    double keep_percent;    ///< --keep, or the share kept if --input or --threshold decided it.
    const char *op;         ///< The `op` column of the --csv file, at first "select".
    size_t item_bytes;      ///< Its `item_bytes` column, at first 4.
    cudaStream_t stream;    ///< The stream that is timed, at first the default one.
    bool rates;             ///< Items and input bytes per second are printed beside a time.
    uint64_t seed;          ///< --seed.
    const char *input;      ///< --input, or NULL.
    const char *csv;        ///< --csv, or NULL.
    bool verbose;           ///< --verbose.
    bool estimates;         ///< --estimate.
    bool host_only;         ///< As in its ProgramSpec.
    bool failed;            ///< Whether any step has been wrong.
    ProgramOutput *outputs; ///< All that program_output has allocated.
} Program;

/// Call this first in main. Reads the options, picks the GPU or the simulator, makes or reads the
/// input and its right answer, and says where the run is.
Program program_start(char **argv, const ProgramSpec *spec);

/// Reads the integers or bools of --input, of any shape, for the caller to `free`, and sets `n`.
/// They must lie from INT32_MIN to `greatest`, and each item has the low 32 bits of one.
int32_t *program_read_integers(Program *program, uint32_t greatest);

/// Like device_alloc, for a result. program_finish frees it.
void *program_output(Program *program, const char *name, size_t count, size_t item_bytes);

/// Sets every byte of every output to 0xff, so that one step's result cannot pass for the next
/// one's. It then waits for the device, so all uploads have finished too.
void program_poison_outputs(const Program *program);

/// Prints an array after a label, if it has at most MAX_SHOWN items.
void program_show(const char *label, const int32_t *items, size_t n);

/// device_equals for 4-byte items, which it shows after `label` if the input is short.
bool program_holds(const Program *program, const char *label, const void *d_items,
                   const void *expected, size_t count);

/// Whether `out` has the program's kept items, and `count` their number. Shows a short output.
bool host_select_is_right(const Program *program, const int32_t *out, size_t count, Order order);

/// The same for a result on the device.
bool select_is_right(const Program *program, const int32_t *d_out, const unsigned *d_count,
                     Order order);

/// Prints whether the step called `name` was right, remembers it, and returns `right`.
bool program_verify(Program *program, const char *name, bool right);

/// A loop that repeats the statement after it, which must not leave the loop, and prints its time
/// on a GPU or its counts on the simulator. It adds a row to the --csv file, whose `impl` is
/// `name`: the chapter's character, a dash and a word or two. A short input is there to be read, so
/// without --verbose or --csv the statement just runs once.
#define MEASURE(program, name) for (Step step_ = step_start(program, name); step_next(&step_);)

/// Poisons the outputs, and runs the statement after it once. Only then does it evaluate `right`,
/// for program_verify. If that is true, it goes on as MEASURE does.
#define VERIFY_AND_MEASURE(program, name, right)                                                   \
    for (Step step_ = step_start(program, name);                                                   \
         step_first(&step_) ||                                                                     \
         ((step_.runs > 1 || program_verify(program, name, right)) && step_next(&step_));)

/// The state of those two loops.
typedef struct {
    const Program *program; ///< Whose step it is.
    const char *name;       ///< What it is called.
    unsigned runs;          ///< How many times the statement has been started.
    bool measuring;         ///< Whether the latest run is part of the measurement.
    Timer timer;            ///< Unused on the simulator.
} Step;

/// A step that has not run yet.
Step step_start(const Program *program, const char *name);

/// Whether the step has yet to run. If so, it prepares the run that will be verified.
bool step_first(Step *step);

/// Whether measuring needs another run. After the last, it reports.
bool step_next(Step *step);

/// Frees the input and the outputs, and returns main's exit status.
int program_finish(Program *program);

#ifdef __cplusplus
}
#endif
