# course_add_program(NAME SOURCES file... [LIBRARIES target...] [EXCLUDE_FROM_ALL])
#
# Compiles the sources once, as NAME-objects, and links them twice: NAME with the CUDA runtime, and
# NAME-sim with the simulator. NAME hands over to its twin when it finds no usable GPU (backend.h).
function(course_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "SOURCES;LIBRARIES")
    add_library(${name}-objects OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_link_libraries(${name}-objects PUBLIC course-common ${arg_LIBRARIES})
    course_link_twins(${name} ${name}-objects)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
endfunction()

# Links NAME-sim from object and other libraries. It is outside `all`.
function(course_link_simulator_twin name)
    add_executable(${name}-sim EXCLUDE_FROM_ALL)
    target_link_libraries(${name}-sim PRIVATE ${ARGN} course-backend-sim)
    set_target_properties(${name}-sim PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

# Links NAME and NAME-sim likewise. Building NAME builds both.
function(course_link_twins name)
    course_link_simulator_twin(${name} ${ARGN})
    add_executable(${name} EXCLUDE_FROM_ALL)
    target_link_libraries(${name} PRIVATE ${ARGN} course-backend-gpu)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    add_dependencies(${name} ${name}-sim)
endfunction()

# Adds each folder of `parent` that has a CMakeLists.txt, so that no list needs editing.
function(course_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
    list(FILTER lists EXCLUDE REGEX "/tests/harness/CMakeLists.txt$") # the checks need it first
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory("${folder}")
    endforeach()
endfunction()
