# run.sh builds and runs the fuzzers. Here they are only compiled, so that they keep compiling.
file(GLOB targets CONFIGURE_DEPENDS *.c)
add_library(fuzz-targets OBJECT ${targets})
target_include_directories(fuzz-targets PRIVATE ../../solutions/libcompact/select)
target_link_libraries(fuzz-targets PRIVATE compact course-npy course-sim)
