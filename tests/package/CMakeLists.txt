# The tests build it as a project of its own. Here it gets the repo's warnings and lint.
add_library(package-consumer OBJECT consumer/heavy.c)
target_link_libraries(package-consumer PRIVATE compact)
