# build/manifest.txt: all that the runner and the tools know of the chapters and the toolchain.

# course_record(KEY value...) adds a line, which may hold generator expressions.
function(course_record key)
    set_property(GLOBAL APPEND_STRING PROPERTY COURSE_MANIFEST "${key};${ARGN}\n")
endfunction()

# Sets `flags` to what the user and the build type add to a language's commands.
function(_course_get_flags language)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    separate_arguments(flags UNIX_COMMAND
                       "${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${type}} ${ARGN}")
    return(PROPAGATE flags)
endfunction()

function(_course_record_compilers)
    _course_get_flags(C)
    list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE toolkit)
    course_record(compile.c "${CMAKE_C_COMPILER}" -std=gnu11 ${flags} ${toolkit} ${COURSE_C_FLAGS}
                  ${COURSE_C_ANSWER_FLAGS})

    set(nvcc "${CMAKE_CUDA_COMPILER}" -std=c++17)
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND nvcc -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    _course_get_flags(CUDA)
    # For a shorter wait: host code only launches kernels, so it is not optimised.
    list(FILTER flags EXCLUDE REGEX "^-O")
    course_record(compile.cu ${COURSE_ANSWER_LAUNCHER} ${nvcc} -forward-unknown-to-host-compiler
                  ${flags} ${COURSE_CUDA_FLAGS} ${COURSE_CUDA_ANSWER_FLAGS} ${COURSE_SHORTER_CMATH})
    course_record(compile.program ${nvcc} --extended-lambda "-I${PROJECT_SOURCE_DIR}/common"
                  "-I${PROJECT_SOURCE_DIR}/common/host" -lineinfo -Xfatbin=-compress=false
                  -Xcompiler=-gdwarf-4,-g1 --cudart none --cudadevrt none --no-device-link)

    set(codes ${CMAKE_CUDA_ARCHITECTURES})
    list(FILTER codes EXCLUDE REGEX "-virtual$")
    list(TRANSFORM codes REPLACE "^([^-]+).*" "-gencode=arch=compute_\\1,code=sm_\\1")
    course_record(gpu-code ${codes} --threads=0)
    course_record(system-headers ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} ${CUDAToolkit_INCLUDE_DIRS}
                  ${CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endfunction()

function(_course_record_linker)
    add_custom_target(course-harness)
    add_dependencies(course-harness course-check course-backend-sim course-backend-gpu course-sim)
    set(harness $<TARGET_FILE:course-check> $<TARGET_FILE:course-common>)
    _course_get_flags(CXX "${CMAKE_EXE_LINKER_FLAGS}")
    course_record(link "${CMAKE_CXX_COMPILER}" ${flags})
    course_record(link.sim $<TARGET_OBJECTS:course-backend-sim> ${harness} $<TARGET_FILE:course-sim>)
    course_record(link.gpu $<TARGET_OBJECTS:course-backend-gpu> ${harness}
                  $<TARGET_FILE:CUDA::cudart_static> -ldl -lrt -pthread)
    course_record(harness $<TARGET_FILE:course-check>)
    # gcc-nm loads only GCC's plug-in. Plain nm loads any LLVM's too, and takes ten times as long.
    string(REGEX REPLACE "gcc-ar([^/]*)$" "gcc-nm\\1" nm "${CMAKE_C_COMPILER_AR}")
    if(NOT nm MATCHES "gcc-nm" OR NOT EXISTS "${nm}")
        set(nm "${CMAKE_NM}")
    endif()
    course_record(nm "${nm}")
endfunction()

# Call once, after the last chapter.
function(course_write_manifest)
    get_property(chapters GLOBAL PROPERTY COURSE_CHAPTERS)
    get_property(finished GLOBAL PROPERTY COURSE_FINISHED)
    course_record(chapters ${chapters})
    course_record(finished ${finished})
    course_record(root "${PROJECT_SOURCE_DIR}")
    course_record(build "${PROJECT_BINARY_DIR}")
    course_record(preset $<IF:$<BOOL:${COURSE_DEV}>,dev,default>)
    course_record(tools "${CMAKE_COMMAND}" "${CMAKE_MAKE_PROGRAM}" "${CMAKE_CUDA_COMPILER}")
    course_record(grading-seconds 70) # for one exercise, in handin and by default in grade
    course_record(processor ${CMAKE_SYSTEM_PROCESSOR})
    course_record(nvcc-version ${CMAKE_CUDA_COMPILER_VERSION})
    _course_record_compilers()
    _course_record_linker()
    get_property(manifest GLOBAL PROPERTY COURSE_MANIFEST)
    file(GENERATE OUTPUT manifest.txt CONTENT "${manifest}")
    add_custom_target(course-manifest) # building nothing still brings the manifest up to date

    file(REAL_PATH "${PROJECT_BINARY_DIR}" build)
    file(REAL_PATH "${PROJECT_SOURCE_DIR}" root)
    file(RELATIVE_PATH course "${build}" "${root}/course")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CTestCustom.cmake.in" CTestCustom.cmake @ONLY)
endfunction()
