# A runtime call that the simulator lacks should fail by name when it is made, not at link time.
find_file(COURSE_RUNTIME_HEADER cuda_runtime_api.h PATHS ${CUDAToolkit_INCLUDE_DIRS}
          NO_DEFAULT_PATH NO_CACHE REQUIRED)
file(READ "${COURSE_RUNTIME_HEADER}" header)
string(REGEX MATCHALL "CUDARTAPI cuda[A-Za-z0-9_]+" missing_calls "${header}")
list(REMOVE_DUPLICATES missing_calls)
list(TRANSFORM missing_calls REPLACE "CUDARTAPI (.+)" "MISSING(\\1)")
list(JOIN missing_calls "\n" missing_calls)
configure_file(runtime/missing.c.in missing.c @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set_property(GLOBAL PROPERTY COURSE_SIM_SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/missing.c")

# course_add_simulator(NAME [option...]): the simulator as a library, with more compile options.
#
# Its objects are linked into one that exports only the CUDA runtime and sim.h, so that none of its
# other names can clash with a learner's.
function(course_add_simulator name)
    get_property(sources GLOBAL PROPERTY COURSE_SIM_SOURCES)
    add_library(${name}-parts OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${name}-parts PRIVATE "${PROJECT_SOURCE_DIR}/common")
    target_compile_definitions(${name}-parts PRIVATE _GNU_SOURCE
                               PTXAS="${CUDAToolkit_BIN_DIR}/ptxas")
    # Optimised in every build type: a check's running time is mostly the interpreter's.
    target_compile_options(${name}-parts PRIVATE -O2 -frounding-math ${ARGN})
    target_link_libraries(${name}-parts PRIVATE CUDA::toolkit)
    add_custom_command(
        OUTPUT ${name}.o
        COMMAND "${CMAKE_LINKER}" -r -o ${name}.o $<TARGET_OBJECTS:${name}-parts>
        COMMAND "${CMAKE_OBJCOPY}" --wildcard -G sim_* -G cuda* -G __cuda* ${name}.o
        DEPENDS ${name}-parts $<TARGET_OBJECTS:${name}-parts>
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(${name} STATIC ${name}.o)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/common")
    target_link_libraries(${name} PUBLIC CUDA::toolkit m stdc++)
endfunction()

course_add_simulator(course-sim)
