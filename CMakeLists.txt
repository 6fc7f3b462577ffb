cmake_minimum_required(VERSION 3.25)
include(common/cmake/requirements.cmake)
course_refuse_in_source_build()
project(stream_compaction VERSION 0.1.0 LANGUAGES C CXX)

# Another project, through FetchContent or add_subdirectory, gets the library and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
    include(common/cmake/embedded.cmake)
    add_subdirectory(solutions/libcompact)
    return()
endif()

option(COURSE_DEV "Add the repo's own tests, and make warnings errors" OFF)

include(common/cmake/toolchain.cmake)
include(common/cmake/program.cmake)
include(common/cmake/chapter.cmake)
enable_testing()

add_subdirectory(common)
add_subdirectory(tests/harness)
course_add_subdirectories(solutions)
course_add_subdirectories(chapters)
course_finish_chapters()
course_add_subdirectories(common/tools)
if(COURSE_DEV)
    include(common/cmake/test_data.cmake)
    course_add_subdirectories(tests)
endif()
