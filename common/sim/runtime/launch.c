// Launches.
#include "runtime.h"

#include "sim/check/stop.h"
#include "sim/exec/grid.h"
#include "sim/time/estimate.h"

enum { MAX_PENDING_LAUNCHES = 16, H100_SMS = 132, SM_WARPS = 64, SM_BLOCKS = 32 };

#define BAD_SHAPE (CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration)

/// `<<<...>>>` pushes these before the arguments are evaluated, which may launch other kernels.
static _Thread_local cudaLaunchConfig_t pending[MAX_PENDING_LAUNCHES];
static _Thread_local unsigned pending_count;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream)
{
    if (pending_count == MAX_PENDING_LAUNCHES)
        give_up("launches are nested too deeply in each other's arguments");
    pending[pending_count++] = (cudaLaunchConfig_t){
        .gridDim = grid, .blockDim = block, .dynamicSmemBytes = shared_bytes, .stream = stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                       cudaStream_t *stream)
{
    if (pending_count == 0)
        return fail(cudaErrorInvalidConfiguration);
    const cudaLaunchConfig_t *config = &pending[--pending_count];
    *grid = config->gridDim;
    *block = config->blockDim;
    *shared_bytes = config->dynamicSmemBytes;
    *stream = config->stream;
    return cudaSuccess;
}

static cudaError_t refuse(const LaunchPlan *plan, Phrase why, const char *fix, cudaError_t error)
{
    HostTrace trace = host_trace();
    trace.kernel = plan->kernel->name;
    finding_report(&(Report){
        .kind = SIM_BAD_LAUNCH,
        .site = host_site(&trace),
        .what = phrase("%s is launched with %s", plan->kernel->name, why.text),
        .fix = fix,
        .cause = volume(plan->grid) == 0 ? SIM_EMPTY_GRID : SIM_OTHER_CAUSE,
    });
    return fail(error);
}

static const char *fix_for_block(const LaunchPlan *plan)
{
    uint64_t threads = volume(plan->block), blocks = volume(plan->grid);
    if (threads == 0)
        return "give each axis of the block at least 1 thread, or skip the launch";
    if (threads <= MAX_BLOCK_THREADS)
        return plan->block.axis[2] > MAX_BLOCK_DEPTH
                   ? "keep the block's z at 64 or below"
                   : "make __launch_bounds__ as large as the block";
    if (blocks % WARP_LANES == 0 && blocks <= MAX_BLOCK_THREADS && threads % WARP_LANES != 0)
        return "the two are swapped: write <<<blocks, threads>>>";
    return "use more blocks of fewer threads; the order is <<<blocks, threads>>>";
}

static Phrase fix_for_shared(const LaunchPlan *plan)
{
    if (plan->dynamic_shared_bytes >
        max_shared_bytes() - smaller(plan->kernel->shared_bytes, max_shared_bytes()))
        return phrase("use less: a block can have %zu bytes of shared memory in all",
                      max_shared_bytes());
    return phrase("opt in before the launch, with cudaFuncSetAttribute(%s, "
                  "cudaFuncAttributeMaxDynamicSharedMemorySize, %zu)",
                  plan->kernel->name, plan->dynamic_shared_bytes);
}

static cudaError_t check_plan(const LaunchPlan *plan)
{
    const unsigned *grid = plan->grid.axis, *block = plan->block.axis;
    if (!grid[0] || !grid[1] || !grid[2])
        return refuse(plan, phrase("no blocks"),
                      "round the number of blocks up, and skip the launch when there are no items",
                      BAD_SHAPE);
    if (grid[0] > INT32_MAX || larger(grid[1], grid[2]) > MAX_GRID_HEIGHT)
        return refuse(plan, phrase("a grid of %u x %u x %u blocks", grid[0], grid[1], grid[2]),
                      "keep x below 2^31, and y and z below 2^16", BAD_SHAPE);
    if (volume(plan->block) - 1 >= plan->kernel->max_threads || block[2] > MAX_BLOCK_DEPTH ||
        larger(block[0], block[1]) > MAX_BLOCK_THREADS)
        return refuse(plan,
                      phrase("blocks of %u x %u x %u threads; it allows 1 to %u", block[0],
                             block[1], block[2], plan->kernel->max_threads),
                      fix_for_block(plan), BAD_SHAPE);
    size_t limit = plan->kernel->max_dynamic_shared_bytes;
    if (plan->dynamic_shared_bytes > limit)
        return refuse(plan,
                      phrase("%zu bytes of dynamic shared memory; it allows %zu",
                             plan->dynamic_shared_bytes, limit),
                      fix_for_shared(plan).text, cudaErrorInvalidValue);
    return cudaSuccess;
}

/// A program that has asked for the occupancy is held to the answer. One that has not was written
/// for a real GPU, so it gets what an H100 holds.
static bool can_be_resident(const LaunchPlan *plan)
{
    if (settings.options.timed)
        return volume(plan->grid) <= (uint64_t)blocks_per_sm(plan) * estimate_sms();
    uint64_t warps = round_up(volume(plan->block), WARP_LANES) / WARP_LANES;
    uint64_t room = plan->kernel->knows_occupancy ? settings.options.resident_blocks
                                                  : H100_SMS * smaller(SM_WARPS / warps, SM_BLOCKS);
    return volume(plan->grid) <= room;
}

static cudaError_t error_of_stop(void)
{
    switch (kernel_stop.kind) {
    case SIM_OUT_OF_BOUNDS:
    case SIM_USE_AFTER_FREE:
    case SIM_HOST_POINTER:
        return cudaErrorIllegalAddress;
    case SIM_MISALIGNED:
        return cudaErrorMisalignedAddress;
    case SIM_MISSED_SYNC:
    case SIM_DEADLOCK:
    case SIM_ENDLESS_LOOP:
        return cudaErrorLaunchTimeout;
    default:
        return kernel_stop.by_assertion ? cudaErrorAssert : cudaErrorLaunchFailure;
    }
}

static cudaError_t run_kernel(Stream *stream, const Work *work)
{
    const LaunchPlan *plan = &work->plan;
    uint64_t room = settings.options.timed ? blocks_per_sm(plan) : settings.options.resident_blocks;
    bool has_ended =
        (settings.options.timed || settings.print_counts) && estimate_add(plan, stream);
    if (settings.options.dry_run && !has_ended) {
        counts_begin_launch(plan, stream->handle);
    } else if (!grid_run(plan, stream, plan->cooperative ? UINT64_MAX : room, take_seeded_turn)) {
        device_error = error_of_stop();
        timeline_finish(NULL);
    }
    return cudaSuccess; // As on a GPU, it is a later call that fails.
}

static cudaError_t launch_kernel(const void *func, dim3 grid, dim3 block, void **args,
                                 size_t shared_bytes, cudaStream_t stream, bool cooperative)
{
    HOLD_LOCK();
    const Function *kernel = kernel_named(func);
    if (!kernel)
        return fail(cudaErrorInvalidDeviceFunction);
    LaunchPlan plan = {
        kernel,     {{grid.x, grid.y, grid.z}}, {{block.x, block.y, block.z}}, shared_bytes, NULL,
        cooperative};
    cudaError_t error = check_plan(&plan);
    if (error != cudaSuccess)
        return error;
    if (cooperative && !can_be_resident(&plan)) // No finding: programs try, and fall back.
        return fail(cudaErrorCooperativeLaunchTooLarge);

    plan.arguments = allocate(kernel->parameter_bytes, 1);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        Slot slot = kernel->parameters.items[i];
        memcpy(plan.arguments + slot.offset, args[i], slot.size);
    }
    error =
        submit(stream,
               &(Work){.kind = WORK_KERNEL, .name = kernel->name, .run = run_kernel, .plan = plan});
    free(plan.arguments);
    return error;
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream)
{
    return launch_kernel(func, gridDim, blockDim, args, sharedMem, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream)
{
    return launch_kernel(func, gridDim, blockDim, args, sharedMem, stream, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args)
{
    bool cooperative = false;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == cudaLaunchAttributeClusterDimension)
            give_up("thread block clusters are not supported");
        cooperative |=
            attribute->id == cudaLaunchAttributeCooperative && attribute->val.cooperative;
    }
    return launch_kernel(func, config->gridDim, config->blockDim, args, config->dynamicSmemBytes,
                         config->stream, cooperative);
}

/// Since CUDA 13, `<<<...>>>` asks for a handle first. Here that is the host function itself.
cudaError_t __cudaGetKernel(const void **handle, const void *function)
{
    *handle = function;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes, cudaStream_t stream)
{
    return cudaLaunchKernel(handle, grid, block, arguments, shared_bytes, stream);
}
