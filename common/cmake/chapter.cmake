# Declaring a chapter. docs/authoring.md says which files each one has.

# course_add_chapter(TITLE text
#     EXERCISES file title [file title]...  in the order they are done
#     [SPOILERS file:header...]             a header that holds that exercise's answer
#     [GIVEAWAYS file:path...]              another file, from the root, that shows much of it
#     [FAULTY file...]                      a starter that is code to mend, not a gap to fill
#     [EXTRA file...]                       the program does not call it, and weights may omit it
#     [PROGRAM file call...]                an extra with its own main, and the calls its check wraps
#     [SOURCES file...]                     more of the chapter's program, beside main.c
#     [SOLUTION_SOURCES file...]            more of the solutions' program, from their folder
#     [EXAMPLES file...]                    worked examples, each a program that verifies itself
#     [BENCH program:items[:percents]...]   what ./course bench times: solution, or an example
#     [CAPSTONE]                            answers have levels, and include none of our helpers
#     [LIBCOMPACT]                          all of it may use the library
#     [HOPPER])                             compile for compute_90 as well
#
# The folder's name, such as 1-atomic, gives the chapter's character. The functions below this one
# see its variables.
function(course_add_chapter)
    cmake_parse_arguments(PARSE_ARGV 0 chapter "HOPPER;CAPSTONE;LIBCOMPACT" TITLE
        "EXERCISES;SPOILERS;GIVEAWAYS;FAULTY;EXTRA;PROGRAM;SOURCES;SOLUTION_SOURCES;EXAMPLES;BENCH")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    if(NOT folder MATCHES "^([0-9A-Z])-" OR chapter_UNPARSED_ARGUMENTS OR NOT chapter_EXERCISES)
        message(FATAL_ERROR "${folder}: see course_add_chapter in common/cmake/chapter.cmake")
    endif()
    set(chapter ${CMAKE_MATCH_1})
    file(GLOB has_main CONFIGURE_DEPENDS main.c)
    if(NOT has_main)
        set(obstacle "it has no main.c. If it came from an add-on, that is for another version.")
    elseif(chapter_LIBCOMPACT AND NOT TARGET compact)
        get_property(advice GLOBAL PROPERTY COURSE_LIBCOMPACT_ADVICE)
        set(obstacle "it needs libcompact. ${advice}")
    endif()
    if(DEFINED obstacle)
        message(NOTICE "note: chapter ${chapter} is left out, as ${obstacle}")
        course_record(${chapter}.obstacle "${obstacle}")
        return()
    endif()
    string(TOLOWER chapter${chapter} lower_case)
    set(labels chapter${chapter} ${lower_case})
    file(GLOB has_solutions CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/solutions/${folder}/*")

    add_custom_target(chapter${chapter}-all ALL) # everything but the learner's own files
    list(POP_FRONT chapter_PROGRAM program)
    list(APPEND chapter_EXTRA ${program})
    set(ids "")
    set(stems "")
    while(chapter_EXERCISES)
        list(POP_FRONT chapter_EXERCISES file title)
        cmake_path(GET file STEM stem)
        if(NOT file IN_LIST chapter_EXTRA)
            list(APPEND stems ${stem})
        endif()
        list(LENGTH ids earlier)
        math(EXPR number "${earlier} + 1")
        set(id ${chapter}.${number})
        list(APPEND ids ${id})
        _course_add_exercise()
    endwhile()
    _course_add_chapter_programs()

    set(ptx -gencode=arch=compute_75,code=compute_75)
    if(chapter_HOPPER)
        list(APPEND ptx -gencode=arch=compute_90,code=compute_90 --threads=2)
    endif()
    course_record(${chapter}.ptx ${ptx})
    if(chapter_LIBCOMPACT)
        course_record(${chapter}.library $<TARGET_FILE:compact>)
        course_record(${chapter}.library-headers $<TARGET_PROPERTY:compact,SOURCE_DIR>/include)
    endif()
    course_record(${chapter}.folder "${folder}")
    course_record(${chapter}.title "${chapter_TITLE}")
    course_record(${chapter}.exercises ${ids})
    course_record(${chapter}.sources main.c ${chapter_SOURCES} ${chapter_EXAMPLES})
    course_record(${chapter}.capstone $<$<BOOL:${chapter_CAPSTONE}>:yes>)
    course_record(${chapter}.faulty ${chapter_FAULTY})
    course_record(${chapter}.extra ${chapter_EXTRA})
    course_record(${chapter}.program ${program})
    course_record(${chapter}.bench ${chapter_BENCH})
    set_property(GLOBAL APPEND PROPERTY COURSE_CHAPTERS ${chapter})
    if(has_solutions)
        set_property(GLOBAL APPEND PROPERTY COURSE_FINISHED ${chapter})
    endif()
endfunction()

function(_course_add_objects target)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PUBLIC course-common $<$<BOOL:${chapter_LIBCOMPACT}>:compact>)
    if(chapter_HOPPER)
        course_add_hopper_path(${target})
    endif()
endfunction()

# Its paths are relative, so that a checkout that is copied with its build tests its own files.
function(_course_add_test name)
    file(REAL_PATH "${CMAKE_CURRENT_BINARY_DIR}" here)
    file(REAL_PATH "${PROJECT_SOURCE_DIR}" root)
    file(RELATIVE_PATH course "${here}" "${root}/course")
    add_test(NAME ${name} COMMAND sh "${course}" ctest ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77
                         ENVIRONMENT COURSE_BUILD_DIR=../..)
endfunction()

function(_course_record_spoilers)
    set(spoilers ${chapter_SPOILERS})
    list(FILTER spoilers INCLUDE REGEX "^${file}:")
    list(TRANSFORM spoilers REPLACE ".*:device/" "common/device/")
    list(TRANSFORM spoilers REPLACE ".*:" "chapters/${folder}/")
    course_record(${id}.spoilers ${spoilers})

    list(FILTER chapter_GIVEAWAYS INCLUDE REGEX "^${file}:")
    list(TRANSFORM chapter_GIVEAWAYS REPLACE ".*:" "")
    course_record(${id}.giveaways ${chapter_GIVEAWAYS})
endfunction()

# The judge compiles an answer by itself, and links it with what NAME-judge builds.
function(_course_add_exercise)
    set(name chapter${chapter}-${stem})
    set(checks "${PROJECT_SOURCE_DIR}/tests/chapters/${folder}")
    file(GLOB check_source "${checks}/${stem}.c" "${checks}/${stem}.cu")
    if(NOT check_source)
        message(FATAL_ERROR "Exercise ${id} has no check: write tests/chapters/${folder}/${stem}.c")
    endif()
    _course_add_objects(${name}-check ${check_source})
    target_link_libraries(${name}-check PUBLIC course-check)
    # A learner's own header may have the name of one of the harness's.
    target_include_directories(${name}-check BEFORE PRIVATE
                               $<TARGET_PROPERTY:course-check,INTERFACE_INCLUDE_DIRECTORIES>)
    add_custom_target(${name}-judge)
    add_dependencies(${name}-judge ${name}-check course-harness)
    if(chapter_LIBCOMPACT)
        add_dependencies(${name}-judge compact)
    endif()
    add_dependencies(chapter${chapter}-all ${name}-judge)
    course_record(${id}.title "${title}")
    course_record(${id}.file "chapters/${folder}/${file}")
    course_record(${id}.solution "solutions/${folder}/${file}")
    course_record(${id}.hints "chapters/${folder}/hints/${stem}.md")
    course_record(${id}.check-source "${check_source}")
    if(file STREQUAL "${program}") # see tests/harness/process.c
        list(TRANSFORM chapter_PROGRAM PREPEND -Wl,--wrap= OUTPUT_VARIABLE wraps)
        list(APPEND wraps -Wl,--wrap=main)
    endif()
    course_record(${id}.check $<TARGET_OBJECTS:${name}-check> ${wraps})
    _course_record_spoilers()

    _course_add_learners_file()
    _course_add_test(chapter${chapter}.${stem}.exercise ${id})
    set_property(TEST chapter${chapter}.${stem}.exercise APPEND PROPERTY LABELS exercise)
    if(has_solutions)
        _course_add_objects(${name}-solution-objects
                            "${PROJECT_SOURCE_DIR}/solutions/${folder}/${file}")
        _course_add_test(chapter${chapter}.${stem}.solution ${id} --solution)
    endif()
endfunction()

# For the chapter's program, which ./course run builds.
function(_course_add_learners_file)
    # A chapter that is added to a student copy comes without these files, so it overwrites no work.
    set(starter "${COURSE_ORIGINALS}/chapters/${folder}/${file}")
    if(NOT has_solutions AND NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
        file(COPY "${starter}" DESTINATION "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    # A deleted exercise must not stop the configure step, which `./course reset` needs.
    file(GLOB source CONFIGURE_DEPENDS "${file}")
    if(NOT source)
        set(source "${CMAKE_CURRENT_BINARY_DIR}/${file}")
        file(CONFIGURE OUTPUT "${source}" CONTENT "#error ./course reset ${id} restores ${file}\n")
    endif()
    _course_add_objects(${name}-exercise-objects "${source}")
    set_target_properties(${name}-exercise-objects PROPERTIES COMPILE_WARNING_AS_ERROR OFF
                          CUDA_COMPILER_LAUNCHER "${COURSE_ANSWER_LAUNCHER}")
    target_compile_options(${name}-exercise-objects PRIVATE
        "$<$<COMPILE_LANGUAGE:C>:${COURSE_C_ANSWER_FLAGS}>"
        "$<$<COMPILE_LANGUAGE:CUDA>:${COURSE_CUDA_ANSWER_FLAGS}>")
endfunction()

function(_course_add_chapter_programs)
    set(name chapter${chapter})
    _course_add_objects(${name}-main main.c ${chapter_SOURCES})
    target_link_libraries(${name}-main PUBLIC course-program)
    list(TRANSFORM stems PREPEND ${name}-)
    list(TRANSFORM stems APPEND -exercise-objects OUTPUT_VARIABLE exercises)
    list(TRANSFORM stems APPEND -solution-objects OUTPUT_VARIABLE solutions)

    course_link_twins(${name} ${name}-main ${exercises})
    if(has_solutions)
        if(chapter_SOLUTION_SOURCES)
            list(TRANSFORM chapter_SOLUTION_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/solutions/${folder}/")
            _course_add_objects(${name}-solution-extras ${chapter_SOLUTION_SOURCES})
            list(APPEND solutions ${name}-solution-extras)
        endif()
        course_link_twins(${name}-solution ${name}-main ${solutions})
        _course_test_program(${name}-solution ${name}.program)
    endif()
    set(examples "")
    foreach(example IN LISTS chapter_EXAMPLES)
        cmake_path(GET example STEM stem)
        list(APPEND examples ${stem})
        if(example MATCHES "\\.py$") # it imports libcompact's package
            course_record(${chapter}.script.${stem} "${CMAKE_CURRENT_SOURCE_DIR}/${example}")
            continue()
        endif()
        _course_add_objects(${name}-example-${stem}-objects ${example})
        course_link_twins(${name}-example-${stem} ${name}-example-${stem}-objects course-program)
        _course_test_program(${name}-example-${stem} ${name}.example.${stem})
    endforeach()
    course_record(${chapter}.examples ${examples})
endfunction()

function(_course_test_program target test)
    add_dependencies(chapter${chapter}-all ${target})
    _course_add_test(${test} --program chapters/${folder}/${target})
endfunction()
