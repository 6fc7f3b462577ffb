# shellcheck shell=sh
# Usage: ./course sim [OPTIONS] FILE.cu [ARGS]
# Compiles a stand-alone CUDA program and runs it on the simulator.
#
# Standard output is the program's alone. Findings go to standard error, and make the status 3.
#
#   --counts          print what each kernel and line cost
#   --seed N          another of the orders that a GPU might choose
#   --hostile         short turns, diverged lanes that run apart, and stale values
#   --shuffle-blocks  start blocks in a seeded order, not by index
#   --resident N      run N blocks at once
#   --no-races        save the time and memory of race detection
#   --memory MIB      the size of device memory
#   --arch 75|90      the architecture; by default 75, or 90 if the file compiles only for that
#   -o PROGRAM        keep the program, and do not run it
#
# Options for nvcc go in NVCC_APPEND_FLAGS. docs/simulator.md has the rest.

# export_number VARIABLE OPTION VALUE
export_number() {
    case ${3-} in '' | *[!0-9]*) usage_error "$2 takes a whole number" ;; esac
    export "$1=$3"
}

kept_program=
while :; do
    case ${1-} in
    --counts) export COURSE_SIM_COUNTS=1 ;;
    --hostile) export COURSE_SIM_SCHEDULE=hostile ;;
    --shuffle-blocks) export COURSE_SIM_SHUFFLE_BLOCKS=1 ;;
    --no-races) export COURSE_SIM_RACES=0 ;;
    --seed) export_number COURSE_SIM_SEED "$@" && shift ;;
    --resident) export_number COURSE_SIM_RESIDENT "$@" && shift ;;
    --memory) export_number COURSE_SIM_MEMORY_MIB "$@" && shift ;;
    --arch) export_number COURSE_SIM_ARCH "$@" && shift ;;
    -o)
        kept_program=${2-}
        case $kept_program in '' | *.cu) usage_error "-o takes a name for the program" ;; esac
        shift
        ;;
    -h | --help) command_help sim && exit ;;
    -*) usage_error "unknown option '$1'" ;;
    '') usage_error "a CUDA file is needed" ;;
    *) break ;;
    esac
    shift
done
source_file=$1
shift
[ -f "$source_file" ] || die "$source_file: no such file"
case $source_file in *.cu) ;; *) usage_error "$source_file is not a .cu file" ;; esac
case ${COURSE_SIM_ARCH:-75} in 75 | 90) ;; *) usage_error "the architecture must be 75 or 90" ;; esac

build course-sim
scratch=$(mktemp -d "$COURSE_BUILD_DIR/sim.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
program=$scratch/$(basename -- "$source_file" .cu)

# compile_for ARCHITECTURE: with the nvcc whose headers the simulator was built against.
compile_for() {
    host_compiler=${CUDAHOSTCXX:-$(cached CMAKE_CUDA_HOST_COMPILER)}
    "$(cached CMAKE_CUDA_COMPILER)" ${host_compiler:+-ccbin "$host_compiler"} \
        -arch="compute_$1" -std=c++17 --extended-lambda -I "$COURSE_ROOT/common" -I "$COURSE_ROOT/common/host" \
        -lineinfo -Xfatbin=-compress=false -Xcompiler=-g1 \
        --cudart none --cudadevrt none --no-device-link -o "$program" \
        "$source_file" "$COURSE_BUILD_DIR/common/sim/libcourse-sim.a" >"$scratch/nvcc.log" 2>&1
}

compile() {
    compile_for "${COURSE_SIM_ARCH:-75}" && return
    [ -z "${COURSE_SIM_ARCH-}" ] && compile_for 90 || return
    say "$source_file does not compile for compute_75, so it runs as compute_90"
    export COURSE_SIM_ARCH=90
}

if ! compile; then
    cat "$scratch/nvcc.log" >&2
    die "$source_file does not compile"
fi
cat "$scratch/nvcc.log" >&2

if [ -n "$kept_program" ]; then
    mv -- "$program" "$kept_program"
else
    "$program" "$@"
fi
