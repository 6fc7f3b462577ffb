# A runtime call that the simulator lacks should fail by name when it is made, not at link time.
# Those that change only speed do nothing, as do two that nvcc's start-up code makes.
set(hints __cudaRegisterFatBinaryEnd __cudaUnregisterFatBinary cudaDeviceSetSharedMemConfig
    cudaFuncSetSharedMemConfig cudaGraphUpload cudaMemAdvise cudaMemPoolSetAttribute
    cudaMemPoolTrimTo cudaMemPrefetchAsync cudaProfilerStart cudaProfilerStop cudaStreamAttachMemAsync)
find_path(COURSE_RUNTIME_HEADERS cuda_runtime_api.h PATHS ${CUDAToolkit_INCLUDE_DIRS}
          NO_DEFAULT_PATH NO_CACHE REQUIRED)
file(READ "${COURSE_RUNTIME_HEADERS}/cuda_runtime_api.h" header)
string(REGEX MATCHALL "CUDARTAPI cuda[A-Za-z0-9_]+" calls "${header}")
list(TRANSFORM calls REPLACE "CUDARTAPI " "")
list(FILTER calls EXCLUDE REGEX "_pt(sz|ds)$")
list(REMOVE_DUPLICATES calls)
list(REMOVE_ITEM calls ${hints})
list(TRANSFORM calls REPLACE "(.+)" "MISSING(\\1)")
list(TRANSFORM hints REPLACE "(.+)" "HINT(\\1)")
string(JOIN "\n" calls ${calls} ${hints})

file(READ "${COURSE_RUNTIME_HEADERS}/driver_types.h" header)
string(REGEX MATCHALL "cuda(Success|Error[A-Za-z0-9]+) += +[0-9]+" errors "${header}")
list(TRANSFORM errors REPLACE "([^ ]+) += +(.+)" "    case \\2: RETURN_NAME(\\1)")
list(JOIN errors "\n" errors)
configure_file(runtime/missing.c.in missing.c @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set_property(GLOBAL PROPERTY COURSE_SIM_SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/missing.c")
cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH beside_nvcc) # conda-forge's ptxas is only there
find_program(COURSE_PTXAS ptxas HINTS "${CUDAToolkit_BIN_DIR}" "${beside_nvcc}")

# course_add_simulator(NAME [option...]): the simulator as a library, with more compile options.
#
# Its objects are linked into one that exports only the CUDA runtime, sim.h and the I/O functions of
# runtime/host_io.c, so that none of its other names can clash with a learner's.
function(course_add_simulator name)
    get_property(sources GLOBAL PROPERTY COURSE_SIM_SOURCES)
    add_library(${name}-parts OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${name}-parts PRIVATE "${PROJECT_SOURCE_DIR}/common")
    target_compile_definitions(${name}-parts PRIVATE _GNU_SOURCE PTXAS="${COURSE_PTXAS}")
    # Optimised in every build type: a check's running time is mostly the interpreter's.
    target_compile_options(${name}-parts PRIVATE -O2 -frounding-math ${ARGN})
    target_compile_options(${name}-parts PRIVATE -fPIC -fno-semantic-interposition) # for Python to load
    target_link_libraries(${name}-parts PRIVATE CUDA::toolkit)
    add_custom_command(
        OUTPUT ${name}.o
        COMMAND "${CMAKE_LINKER}" -r -o ${name}.o $<TARGET_OBJECTS:${name}-parts>
        COMMAND "${CMAKE_OBJCOPY}" --wildcard -G sim_* -G cuda* -G __cuda*
                -G read -G pread -G write -G writev -G fread -G fwrite ${name}.o
        DEPENDS ${name}-parts $<TARGET_OBJECTS:${name}-parts>
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(${name} STATIC ${name}.o)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/common")
    target_link_libraries(${name} PUBLIC CUDA::toolkit m stdc++)
endfunction()

course_add_simulator(course-sim)

# The model of time's microbenchmarks. This target only keeps them compiling.
add_library(measure-constants OBJECT EXCLUDE_FROM_ALL time/measure.cu)
target_compile_options(measure-constants PRIVATE --extended-lambda)
