# What the build needs of the machine. Each lack gets one line that names the fix, ahead of the
# pages that CMake and nvcc would print. A message that starts with a space is not wrapped.

function(course_refuse_in_source_build)
    file(REAL_PATH "${CMAKE_CURRENT_SOURCE_DIR}" source)
    file(REAL_PATH "${CMAKE_CURRENT_BINARY_DIR}" binary)
    if(source STREQUAL binary)
        message(FATAL_ERROR " The build needs a folder of its own: "
                            "rm -r CMakeCache.txt CMakeFiles && cmake -B build")
    endif()
endfunction()

# The same list as in ./course.
function(course_refuse_odd_paths)
    foreach(folder IN ITEMS CMAKE_SOURCE_DIR CMAKE_BINARY_DIR)
        if("${${folder}}" MATCHES "[]['\"`\\,;#$|<>]")
            message(FATAL_ERROR " nvcc and CMake cannot work in a folder with ${CMAKE_MATCH_0} in its "
                                "path: rename or move ${${folder}}")
        endif()
    endforeach()
endfunction()

# A build never catches up with a file from the future, as one from a zip made further east can be.
function(course_mend_future_stamps)
    execute_process(COMMAND find CMakeLists.txt chapters common solutions tests -newermt "1 second"
                            -exec touch {} + WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" ERROR_QUIET)
endfunction()

# The one asked for, or else the one on PATH, or else the one that set-up installed.
function(course_find_nvcc result)
    if(CMAKE_CUDA_COMPILER)
        find_program(found "${CMAKE_CUDA_COMPILER}" NO_CACHE)
    elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
        find_program(found "$ENV{CUDACXX}" NO_CACHE)
    else()
        file(GLOB installed "${CMAKE_SOURCE_DIR}/.tools/cuda-*[0-9]/nvidia/*/bin")
        find_program(found nvcc PATHS ENV PATH ${installed} NO_DEFAULT_PATH NO_CACHE)
    endif()
    if(NOT found)
        message(FATAL_ERROR " nvcc was not found: put CUDA's bin folder on PATH, "
                            "or run ./course shell, which installs it without root")
    endif()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(course_check_toolkit nvcc version)
    execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
    if(NOT banner MATCHES "release ([0-9]+\\.[0-9]+)")
        message(FATAL_ERROR " ${nvcc} does not run as nvcc does: run ./course shell to get one")
    elseif(CMAKE_MATCH_1 VERSION_LESS 12.4)
        message(FATAL_ERROR " ${nvcc} is CUDA ${CMAKE_MATCH_1}, and 12.4 or newer is needed: "
                            "run ./course shell, which installs one without root")
    endif()
    set(${version} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

# An empty file is enough, since nvcc adds the headers that object to a compiler or a C library.
function(course_check_host_compiler nvcc)
    separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
    if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
        list(APPEND flags -ccbin "$ENV{CUDAHOSTCXX}")
    elseif(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND flags -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/empty.cu")
    file(WRITE "${probe}" "")
    execute_process(COMMAND "${nvcc}" ${flags} -ptx "${probe}" -o "${probe}.ptx"
                    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT failed)
        return()
    elseif(output MATCHES "exception specification is incompatible")
        message(FATAL_ERROR " ${nvcc} is too old for this system's C library: "
                            "run ./course shell, which installs one that fits without root")
    elseif(output MATCHES "(unsupported [^\n]*version! [^!\n]*)(!| \\. )")
        message(FATAL_ERROR " nvcc refuses the host compiler (${CMAKE_MATCH_1}): "
                            "install one that it takes, and name it, as in CUDAHOSTCXX=g++-13")
    endif()
    string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" cause "${output}")
    message(FATAL_ERROR " nvcc cannot compile an empty file here (${cause}): see docs/setup.md")
endfunction()
