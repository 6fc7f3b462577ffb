# The grader compiles and links each answer by itself, with no build system in between. It learns
# how from a table that is generated here, out of the targets that build a learner's own answer.
include("${PROJECT_BINARY_DIR}/course.cmake")
include("${PROJECT_SOURCE_DIR}/common/cmake/given.cmake")

add_executable(course-grade EXCLUDE_FROM_ALL answer.c exercises.c find.c main.c process.c report.c
               text.c weights.c "${CMAKE_CURRENT_BINARY_DIR}/table.c")
target_include_directories(course-grade PRIVATE . "${PROJECT_SOURCE_DIR}/tests/harness")
target_compile_definitions(course-grade PRIVATE _GNU_SOURCE)
target_link_libraries(course-grade PRIVATE course-common)
add_dependencies(course-grade course-check course-backend-sim course-sim)

# Turns the list called `name`, which may hold generator expressions, into a C array of strings.
function(make_c_array name)
    set(${name} "(const char *const[]){\"$<JOIN:${${name}},\"$<COMMA> \">\", NULL}" PARENT_SCOPE)
endfunction()

function(get_compile_command target language)
    set(compile "${CMAKE_C_COMPILER}" -std=gnu11)
    if(language STREQUAL "CUDA")
        set(compile "${CMAKE_CUDA_COMPILER}" -std=c++17 -gencode=arch=compute_75$<COMMA>code=compute_75)
        get_target_property(architectures ${target} CUDA_ARCHITECTURES)
        if("90-virtual" IN_LIST architectures)
            list(APPEND compile -gencode=arch=compute_90$<COMMA>code=compute_90)
        endif()
        if(CMAKE_CUDA_HOST_COMPILER)
            list(APPEND compile -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
        endif()
    endif()
    separate_arguments(flags UNIX_COMMAND "${CMAKE_${language}_FLAGS}")
    string(REPLACE "," "$<COMMA>" flags "${flags}")
    list(APPEND compile -O3 ${flags} "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
         "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
    return(PROPAGATE compile)
endfunction()

# Takes out of `given` the headers that answer this exercise: those that say so, and those that have a
# stand-in, unless the starter includes them.
function(withhold_answers)
    course_headers_answering("${root}" ${folder} ${id} answering)
    list(REMOVE_ITEM given "" ${answering})
    set(stand_ins "${root}/common/tools/export/stand-ins/${chapter}")
    file(GLOB withheld RELATIVE "${stand_ins}" "${stand_ins}/device/*")
    file(READ "${root}/tests/chapters/${folder}/starters/${file}" starter)
    foreach(header IN LISTS withheld)
        if(NOT starter MATCHES "#include \"${header}\"")
            list(REMOVE_ITEM given common/${header})
        endif()
    endforeach()
    return(PROPAGATE given)
endfunction()

# Writes the initialiser of the Exercise `id` to ID.inc.
function(describe_for_grader id)
    set(file ${exercise_${id}_file})
    cmake_path(GET file STEM stem)
    set(name chapter${chapter}-${stem})
    set(language CUDA)
    if(file MATCHES "\\.c$")
        set(language C)
    endif()
    get_compile_command(${name}-exercise-objects ${language})
    set(link $<TARGET_OBJECTS:${name}-check> $<TARGET_OBJECTS:course-backend-sim>
             $<TARGET_FILE:course-check> $<TARGET_FILE:course-common> $<TARGET_FILE:course-sim> -lm)
    add_dependencies(course-grade ${name}-check)
    withhold_answers()
    make_c_array(given)
    make_c_array(compile)
    make_c_array(link)
    file(GENERATE OUTPUT ${id}.inc CONTENT
         "{\"${id}\", \"${exercise_${id}_title}\", \"${folder}\", \"${file}\",
           ${compile}, ${link}, ${given}},\n"
         CONDITION $<COMPILE_LANGUAGE:${language}>)
endfunction()

set(rows "")
set(folders "")
file(GLOB common_headers RELATIVE "${root}" "${root}/common/host/*.h")
foreach(chapter IN LISTS chapters)
    set(folder ${chapter_${chapter}_folder})
    list(APPEND folders ${folder})
    course_device_headers("${root}" "${folders}" given)
    file(GLOB own RELATIVE "${root}" "${root}/chapters/${folder}/*.*h")
    list(APPEND given ${own} ${common_headers})
    foreach(id IN LISTS chapter_${chapter}_exercises)
        describe_for_grader(${id})
        string(APPEND rows "#include \"${id}.inc\"\n")
    endforeach()
endforeach()

set(system_folders ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES}
                   ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${CUDAToolkit_INCLUDE_DIRS})
make_c_array(system_folders)
file(GENERATE OUTPUT table.c CONTENT "#include \"exercises.h\"
const Exercise exercises[] = {\n${rows}};
const size_t exercise_count = sizeof exercises / sizeof *exercises;
const Toolchain toolchain = {\"${root}\", \"${CMAKE_CXX_COMPILER}\", \"${CMAKE_NM}\",
    \"$<TARGET_FILE:course-check>\", \"${CMAKE_CUDA_COMPILER_VERSION}\", ${system_folders}};\n")
