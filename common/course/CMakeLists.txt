# ./course compiles the runner by itself. This target is for the compiler's warnings and the linters.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(course-runner OBJECT ${sources})
target_include_directories(course-runner PRIVATE . ../host)
target_compile_definitions(course-runner PRIVATE _GNU_SOURCE)
